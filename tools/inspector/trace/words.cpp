#include "tools/inspector/trace/words.hpp"

#include "tools/inspector/report.hpp"

#include <fmt/format.h>

namespace inspector::trace {
namespace {

std::string coordinates(uint32_t number, uint32_t width, uint32_t height,
                        std::array<uint32_t, 3> first, bool is_deep) {
    const uint32_t x = first[0] + number % width;
    const uint32_t y = first[1] + number / width % height;
    const uint32_t z = first[2] + number / width / height;
    return is_deep || z != 0      ? fmt::format("({}, {}, {})", x, y, z)
           : height > 1 || y != 0 ? fmt::format("({}, {})", x, y)
                                  : std::to_string(x);
}

std::string where(const Variable& variable) {
    if (variable.space == Space::shared || variable.space == Space::local) {
        return "";
    }
    if (variable.is_pointer) {
        return " (through a pointer)";
    }
    return fmt::format(" ({}binding {})",
                       variable.set == 0 ? "" : fmt::format("set {}, ", variable.set),
                       variable.binding);
}

std::string quoted(const Variable& variable, const std::string& name) {
    return fmt::format("{}`{}`{}", variable.space == Space::shared ? "shared " : "", name,
                       where(variable));
}

std::string verb(const Dispatch& dispatch, Time time, bool names_the_turn) {
    const Site& site = dispatch.site_at(time);
    if (site.kind == Site::barrier) {
        const uint32_t turn = dispatch.at(time).offset; // In nested loops it is only a hash.
        return names_the_turn && turn < 1'000'000 ? fmt::format("waits on turn {}", turn) : "waits";
    }
    return site.kind == Site::returns                    ? "returns"
           : site.kind == Site::ends                     ? "ends without it"
           : site.is_atomic && site.reads && site.writes ? "updates"
           : site.writes                                 ? "writes"
                                                         : "reads";
}

// One line for each party, in columns.
std::string parties(const Dispatch& dispatch, const Problem& problem) {
    std::vector<Time> times{problem.time};
    if (problem.earlier != 0) {
        times.insert(times.begin(), problem.earlier);
    }
    const bool is_one_site = dispatch.at(times[0]).site() == dispatch.at(problem.time).site();
    const bool is_one_group = dispatch.group_at(times[0]) == dispatch.group_at(problem.time);
    std::vector<std::array<std::string, 3>> rows;
    std::array<std::size_t, 2> widths{};
    for (const Time time : times) {
        const uint32_t invocation = dispatch.at(time).invocation;
        const Site& site = dispatch.site_at(time);
        const Line line = site.kind == Site::ends ? Line{} : site.line;
        rows.push_back({line.place,
                        fmt::format("invocation {}{} {}", invocation_name(dispatch, invocation),
                                    is_one_group ? "" : " of " + group_name(dispatch, invocation),
                                    verb(dispatch, time, is_one_site)),
                        line.text});
        widths = {std::max(widths[0], rows.back()[0].size()),
                  std::max(widths[1], rows.back()[1].size())};
    }
    std::string text;
    for (const auto& [place, deed, source] : rows) {
        text += fmt::format("\n  {:{}}{:{}}{}", place, widths[0] + (widths[0] > 0 ? 2 : 0), deed,
                            source.empty() ? 1 : widths[1] + 3, source);
    }
    return text;
}

std::string fence_for(Space space) {
    return space == Space::shared  ? "memoryBarrierShared()"
           : space == Space::image ? "memoryBarrierImage()"
                                   : "memoryBarrierBuffer()";
}

std::string cause_of_race(const Dispatch& dispatch, const Problem& race) {
    const Site& first = dispatch.site_at(race.earlier);
    const Site& second = dispatch.site_at(race.time);
    const std::string fence = fence_for(dispatch.variable_at(race.earlier).space);
    const bool is_one_group = dispatch.group_at(race.earlier) == dispatch.group_at(race.time);
    if (race.lack == Lack::release) {
        return fmt::format("The second does wait for the first, but may not see what it wrote. The "
                           "writer must call {} after the write, and before the barrier() or the "
                           "atomic that the other waits for.{}",
                           fence, is_one_group ? "" : " One for its own workgroup is not enough.");
    }
    if (race.lack == Lack::acquire) {
        return fmt::format(
            "An atomic tells the second that the first is done, but its access may be "
            "made earlier than that. Call {} between the two, or make the atomic an "
            "acquire.",
            fence);
    }
    if (race.lack == Lack::coherence) {
        return "The two are in order, but the variable is not `coherent` for both, so each may be "
               "using a cache of its own.";
    }
    const std::string plain =
        first.is_atomic && second.is_atomic && (first.resets || second.resets)
            ? "Each is atomic, but nothing says which comes first, so the reset may wipe a count."
        : first.is_atomic && second.is_atomic
            ? "The atomics' scope is one workgroup, and they are in two."
        : first.writes && second.writes ? "Nothing says which write comes last."
        : first.writes                  ? "Nothing makes the read wait for the write."
                                        : "Nothing makes the write wait for the read.";
    if (!is_one_group) {
        return plain + (dispatch.plan.has_ends ? " A barrier() holds only its own workgroup." : "");
    }
    return plain + (dispatch.plan.has_fences ? " A memory barrier makes nobody wait." : "");
}

bool is_an_image(const Variable& variable) {
    return variable.space == Space::image && !variable.is_texel_buffer;
}

bool fails(const Dispatch& dispatch, Time time, std::string_view test) {
    const uint32_t fault = dispatch.at(time).fault();
    return fault != 0 && dispatch.site_at(time).arrays.at(fault - 1) == test;
}

std::string cause_of_bad_pointer(const Dispatch& dispatch, Time time) {
    const Record& record = dispatch.at(time);
    if (fails(dispatch, time, is_aligned)) {
        return fmt::format(
            "The shader promises that this address is a multiple of {}, and it is {} bytes past "
            "one. "
            "That promise comes from `buffer_reference_align`, which is 16 if it is left out.",
            record.element, record.offset);
    }
    if (record.element == 0) {
        return "The pointer is in no buffer that has room for that. It is null, cut short, past "
               "the "
               "end of its buffer, or left from one that has been destroyed.";
    }
    return fails(dispatch, time, fits_its_buffer)
               ? fmt::format("That ends {} bytes after the pointer, and the buffer ends after {}.",
                             record.offset, record.element)
               : fmt::format("There is room for the indices from 0 to {}.", record.element - 1);
}

std::string cause(const Dispatch& dispatch, const Problem& problem) {
    const Record& record = dispatch.at(problem.time);
    const Site& site = dispatch.site_at(problem.time);
    if (problem.kind == Problem::bad_index && dispatch.variable_at(problem.time).is_pointer) {
        return cause_of_bad_pointer(dispatch, problem.time);
    }
    if (problem.kind == Problem::bad_index) {
        const bool is_negative = static_cast<int32_t>(record.offset) < 0;
        return (record.element == 0
                    ? "The array is empty."
                    : fmt::format("Its indices go from 0 to {}.", record.element - 1)) +
               (is_negative ? fmt::format(" As a uint, this one is {}.", record.offset) : "");
    }
    if (problem.kind == Problem::past_the_range) {
        return fmt::format("That ends at byte {}, and the descriptor has only {}.",
                           problem.bytes.end, dispatch.view_at(problem.time)->range.size());
    }
    if (problem.kind == Problem::divergence) {
        const Site& awaited = dispatch.site_at(problem.earlier);
        return site.kind != Site::barrier ? "The first waits for one that will never come."
               : &site == &awaited ? "They reach it on different turns of a loop, so they are "
                                     "not at the same barrier."
               : !site.line.place.empty() && site.line.place == awaited.line.place
                   ? "They reach it through different calls, so they are not at the same barrier."
                   : "Each waits at a barrier that the other has not come to.";
    }
    if (problem.kind == Problem::race) {
        return cause_of_race(dispatch, problem);
    }
    if (is_an_image(dispatch.variable_at(problem.time))) {
        return "No command has written it since the image last left VK_IMAGE_LAYOUT_UNDEFINED.";
    }
    return dispatch.variable_at(problem.time).space == Space::shared
               ? "No invocation of this workgroup has written it."
               : "Neither the CPU nor any earlier command has written it.";
}

const char* id_of(const Dispatch& dispatch, const Problem& problem) {
    if (problem.kind == Problem::bad_index && dispatch.variable_at(problem.time).is_pointer) {
        return "bad-pointer";
    }
    if (problem.kind <= Problem::divergence) {
        return problem.kind == Problem::divergence ? "divergent-barrier" : "out-of-range";
    }
    const bool is_shared = dispatch.variable_at(problem.time).space == Space::shared;
    if (is_an_image(dispatch.variable_at(problem.time))) {
        return problem.kind == Problem::race ? "image-race" : "undefined-image";
    }
    if (problem.kind == Problem::race) {
        return is_shared ? "shared-race" : "buffer-race";
    }
    return is_shared ? "unwritten-shared" : "fresh-memory";
}

} // namespace

std::string invocation_name(const Dispatch& dispatch, uint32_t invocation) {
    const auto& size = dispatch.plan.group_size;
    return coordinates(invocation % dispatch.group_size, size[0], size[1], {}, size[2] > 1);
}

std::string group_name(const Dispatch& dispatch, uint32_t invocation) {
    return "workgroup " + coordinates(invocation / dispatch.group_size, dispatch.groups_x,
                                      dispatch.groups_y, dispatch.first_group, false);
}

std::string element_name(const Dispatch& dispatch, Time time, Range bytes) {
    const Record& record = dispatch.at(time);
    const Site& site = dispatch.site_at(time);
    const Variable& variable = dispatch.variable_at(time);
    if (fails(dispatch, time, fits_its_buffer) || fails(dispatch, time, is_aligned)) {
        return tame(site.path);
    }
    if (record.fault() != 0) {
        const std::string array = tame(site.arrays.at(record.fault() - 1));
        const auto index = static_cast<int32_t>(record.offset);
        const auto dot = is_an_image(variable) ? array.rfind('.') : std::string::npos;
        return dot == std::string::npos
                   ? fmt::format("{}[{}]", array, index)
                   : fmt::format("{}[{} = {}]", array.substr(0, dot), array.substr(dot + 1), index);
    }
    if (variable.is_pointer) {
        // The record knows its place in the buffer, but not where the pointer pointed.
        const View* const view = dispatch.view_at(time);
        return fmt::format("{} at byte {} of {}", tame(site.path), record.offset,
                           view != nullptr ? view->name : "a buffer");
    }
    const std::string path =
        variable.name + (variable.is_array ? fmt::format("[{}]", record.element) : "");
    if (const View* const view = dispatch.view_at(time); view != nullptr && view->width != 0) {
        const uint32_t row = record.offset / view->width;
        return fmt::format("{}[{}, {}{}]", path, record.offset % view->width, row % view->height,
                           row < view->height ? "" : fmt::format(", {}", row / view->height));
    }
    if (variable.space == Space::image) {
        return fmt::format("{}[{}]", path, record.offset);
    }
    bytes = bytes.empty() ? Range{record.offset, uint64_t{record.offset} + site.size} : bytes;
    return tame(name_at(path, *variable.shape, bytes.begin, bytes.size()));
}

std::string headline(const Dispatch& dispatch, const Problem& problem) {
    const std::string group = group_name(dispatch, dispatch.at(problem.time).invocation);
    if (problem.kind == Problem::divergence) {
        return "Not all of " + group + " reach a barrier";
    }
    const std::string element = quoted(dispatch.variable_at(problem.time),
                                       element_name(dispatch, problem.time, problem.bytes));
    if (problem.kind != Problem::race) {
        return fmt::format("{} {}, {}",
                           problem.kind == Problem::unwritten          ? "Nothing has written"
                           : fails(dispatch, problem.time, is_aligned) ? "A misaligned access to"
                                                                       : "There is no",
                           element, group);
    }
    const bool is_one_variable =
        dispatch.site_at(problem.earlier).variable == dispatch.site_at(problem.time).variable;
    return fmt::format("Race on {}{}, {}", element,
                       is_one_variable
                           ? ""
                           : ", which is also " + quoted(dispatch.variable_at(problem.earlier),
                                                         element_name(dispatch, problem.earlier)),
                       dispatch.group_at(problem.earlier) == dispatch.group_at(problem.time)
                           ? group
                           : "between workgroups");
}

void report_problem(const Dispatch& dispatch, const Problem& problem) {
    // One finding for each pair of lines, however many calls and dispatches lead to them.
    std::array<std::string, 2> places;
    for (std::size_t i = 0; const Time time : {problem.time, problem.earlier}) {
        const std::string place = time != 0 ? dispatch.site_at(time).line.place : "-";
        places[i++] = !place.empty() ? place
                                     : fmt::format("{}/{}", dispatch.at(time).site(),
                                                   dispatch.plan.sites.size());
    }
    std::ranges::sort(places);
    report(id_of(dispatch, problem), places[0] + places[1],
           fmt::format("{}, in {}{}\n{}{}", headline(dispatch, problem), dispatch.command,
                       parties(dispatch, problem), cause(dispatch, problem),
                       problem.count > 1 ? fmt::format(" ({} more like it.)", problem.count - 1)
                                         : ""));
}

} // namespace inspector::trace
