// A scene as SVG: in each panel, a row of invocations above a row of elements.

#include "tools/inspector/trace/scene.hpp"
#include "tools/inspector/trace/words.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <utility>

namespace inspector::trace {
namespace {

using Json = nlohmann::json;

constexpr int page_width = 820;
constexpr int panel_height = 132;

constexpr const char* start =
    R"svg(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" role="img" font-family="Helvetica, Arial, sans-serif" font-size="12" text-anchor="middle" fill="#1f2430">
<title>{2}</title>
<style>
.read {{ stroke: #2b66b1; marker-end: url(#read) }} .write {{ stroke: #b86e00; marker-end: url(#write) }}
line.marked {{ stroke: #c62828; stroke-width: 3; marker-end: url(#marked) }}
rect.invocation {{ fill: #e2f4e6; stroke: #2a7d45 }} rect.element {{ fill: #f3f4f6; stroke: #555c69 }}
rect.marked {{ fill: #fde3e3; stroke: #c62828; stroke-width: 2 }} .missing {{ stroke-dasharray: 4 3 }}
.left {{ text-anchor: start }} .right {{ text-anchor: end }} .faint {{ fill: #555c69 }} .bold {{ font-weight: bold; font-size: 14px }}
</style>
<rect width="{0}" height="{1}" fill="#ffffff"/>
)svg";

// Names come from the shader, and need not even be UTF-8.
std::string as_text(const std::string& words) {
    std::string text;
    for (const char c :
         Json::parse(Json(words).dump(-1, ' ', false, Json::error_handler_t::replace))
             .get<std::string>()) {
        text += c == '<'   ? "&lt;"
                : c == '>' ? "&gt;"
                : c == '&' ? "&amp;"
                : c == '`' ? ""
                           : std::string{c};
    }
    return text;
}

// "3,1" for `tile[3][1]`, and "3.x" for `points[3].x`.
std::string label_of(const std::string& name) {
    const std::size_t index = name.find('[');
    std::string label;
    for (const char c : name.substr(index != std::string::npos ? index + 1 : name.rfind('.') + 1)) {
        label += c == '[' ? "," : c == ']' ? "" : std::string{c};
    }
    constexpr std::size_t most = 7;
    return label.size() > most ? label.substr(0, std::min(label.find('.'), most)) + "…" : label;
}

double middle_of(std::size_t place, std::size_t count) {
    const double step = std::min(52.0, (page_width - 20.0) / static_cast<double>(count));
    return page_width / 2.0 +
           (static_cast<double>(place) - static_cast<double>(count - 1) / 2) * step;
}

class Painter {
public:
    Painter(const Dispatch& dispatch, const Problem* problem)
        : dispatch_{dispatch}, problem_{problem}, scene_{scene_of(dispatch, problem)} {}

    std::string run() {
        const std::string first = group_name(dispatch_, scene_.invocations.front());
        const std::string last = group_name(dispatch_, scene_.invocations.back());
        const std::string title = problem_ != nullptr ? headline(dispatch_, *problem_)
                                                      : "Which invocation touched which element";
        for (const auto& [name, colour] :
             {std::pair{"read", "#2b66b1"}, {"write", "#b86e00"}, {"marked", "#c62828"}}) {
            body_ += fmt::format(
                R"(<marker id="{}" viewBox="0 0 10 10" refX="9" refY="5" markerUnits="userSpaceOnUse" markerWidth="9" markerHeight="9" orient="auto"><path d="M0 0L10 5L0 10z" fill="{}"/></marker>)"
                "\n",
                name, colour);
        }
        text(10, 22, "left bold", title);
        text(10, 42, "left faint",
             fmt::format("{} invocations of {}, in {}", scene_.invocations.size(),
                         first == last ? first : first + " and " + last, dispatch_.command));
        line("write", 660, 38, 690, 38);
        text(696, 42, "left", "writes");
        line("read", 745, 38, 775, 38);
        text(781, 42, "left", "reads");
        for (uint32_t passed = scene_.panels.empty() ? 0 : scene_.panels[0].barriers_passed;
             const Panel& panel : scene_.panels) {
            if (std::exchange(passed, panel.barriers_passed) != panel.barriers_passed) {
                paint_barrier();
            }
            paint(panel);
        }
        if (scene_.panels_left_out > 0) {
            text(10, top_ += 16, "left faint",
                 fmt::format("Panels left out: {}", scene_.panels_left_out));
        }
        return fmt::format(fmt::runtime(start), page_width, top_ + 12, as_text(title)) + body_ +
               "</svg>\n";
    }

private:
    void text(double x, int y, const char* style, const std::string& words) {
        body_ += fmt::format("<text x=\"{:.0f}\" y=\"{}\" class=\"{}\">{}</text>\n", x, y, style,
                             as_text(words));
    }

    void line(const char* style, double from_x, int from_y, double to_x, int to_y) {
        body_ +=
            fmt::format("<line class=\"{}\" x1=\"{:.0f}\" y1=\"{}\" x2=\"{:.0f}\" y2=\"{}\"/>\n",
                        style, from_x, from_y, to_x, to_y);
    }

    void box(const std::string& style, double x, int y, int rounding, const std::string& label) {
        body_ += fmt::format(
            "<rect class=\"{}\" x=\"{:.0f}\" y=\"{}\" width=\"42\" height=\"22\" rx=\"{}\"/>\n",
            style, x - 21, y, rounding);
        body_ += fmt::format("<text x=\"{:.0f}\" y=\"{}\" font-size=\"{}\">{}</text>\n", x, y + 15,
                             label.size() > 5 ? 9 : 12, as_text(label));
    }

    void paint_barrier() {
        body_ += fmt::format(
            "<path d=\"M10 {0}H360M460 {0}H810\" stroke=\"#1f2430\" stroke-width=\"2\"/>\n",
            top_ + 12);
        text(page_width / 2.0, top_ + 17, "bold", "barrier()");
        top_ += 22;
    }

    [[nodiscard]] bool is_party(uint32_t invocation) const {
        return problem_ != nullptr && (dispatch_.at(problem_->time).invocation == invocation ||
                                       (problem_->earlier != 0 &&
                                        dispatch_.at(problem_->earlier).invocation == invocation));
    }

    void paint(const Panel& panel) {
        const int upper = top_ + 26;
        const int lower = top_ + panel_height - 28;
        const bool has_the_problem = std::ranges::any_of(panel.arrows, &Arrow::is_marked) ||
                                     (problem_ != nullptr && problem_->kind == Problem::divergence);
        text(10, top_ + 17, "left bold", panel.variable);
        text(page_width - 10, top_ + 17, "right faint",
             "invocations above, elements below" +
                 (panel.left_out > 0 ? fmt::format(" ({} more not shown)", panel.left_out) : ""));
        const std::size_t count = scene_.invocations.size();
        for (std::size_t i = 0; i < count; ++i) {
            const uint32_t invocation = scene_.invocations[i];
            std::string name = invocation_name(dispatch_, invocation);
            std::erase_if(name, [](char c) { return c == ' ' || c == '(' || c == ')'; });
            box(has_the_problem && is_party(invocation) ? "marked" : "invocation",
                middle_of(i, count), upper, 11, name);
        }
        for (std::size_t i = 0; const Element& element : panel.elements) {
            box(std::string{element.is_marked || element.is_missing ? "marked" : "element"} +
                    (element.is_missing ? " missing" : ""),
                middle_of(i++, panel.elements.size()), lower, 2, label_of(element.name));
        }
        for (const Arrow& arrow : panel.arrows) {
            const double above = middle_of(arrow.invocation, count);
            const double below = middle_of(arrow.element, panel.elements.size());
            if (arrow.is_write) {
                line(arrow.is_marked ? "marked" : "write", above - 6, upper + 22, below - 6, lower);
            } else {
                line(arrow.is_marked ? "marked" : "read", below + 6, lower, above + 6, upper + 22);
            }
        }
        top_ += panel_height;
    }

    const Dispatch& dispatch_;
    const Problem* problem_;
    Scene scene_;
    std::string body_;
    int top_ = 52;
};

} // namespace

std::string draw(const Dispatch& dispatch, const Problem* problem) {
    return Painter{dispatch, problem}.run();
}

} // namespace inspector::trace
