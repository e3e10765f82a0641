#include "tools/inspector/rewrite/sources.hpp"

#include "tools/inspector/report.hpp"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

#include <algorithm>
#include <optional>
#include <sstream>

namespace inspector::trace {
namespace {

std::vector<std::string> lines_of(std::string text) {
    // For SPIR-V 1.0, glslang puts its options first.
    if (const std::string mark = "#line 1\n"; text.starts_with("// OpModuleProcessed")) {
        text.erase(0, text.find(mark) + mark.size());
    }
    std::vector<std::string> lines;
    if (text.find("\n#line") != std::string::npos) {
        return lines; // The numbers are no longer the text's.
    }
    std::istringstream stream{text};
    for (std::string line; std::getline(stream, line);) {
        line.resize(std::min(line.size(), line.find("//")));
        std::ranges::replace(line, '\t', ' ');
        line.erase(line.find_last_not_of(" \r") + 1);
        lines.push_back(line.erase(0, line.find_first_not_of(' ')));
    }
    return lines;
}

} // namespace

Sources::Sources(Code& code) {
    std::map<Id, std::string> texts;
    std::map<Id, uint32_t> meanings; // Of a constant, its value. Of a DebugSource, its file.
    Id file = 0;
    Id debug_library = 0;
    std::optional<Op> line;
    std::vector<Op> kept;
    const auto read_debug_info = [&](const Op& op) {
        if (op.words[1] == NonSemanticShaderDebugInfo100DebugSource) {
            file = meanings[op.id] = op.words.at(2);
            texts[file] += op.words.size() > 3 ? strings_[op.words[3]] : "";
        } else if (op.words[1] == NonSemanticShaderDebugInfo100DebugSourceContinued) {
            texts[file] += strings_[op.words.at(2)];
        } else if (op.words[1] == NonSemanticShaderDebugInfo100DebugLine) {
            line = Op{SpvOpLine, 0, 0, {meanings[op.words.at(2)], meanings[op.words.at(3)], 0}};
            kept.push_back(*line);
        }
    };
    for (Op& op : code.ops) {
        if (op.opcode == SpvOpString) {
            strings_[op.id] = op.text(0);
        } else if (op.opcode == SpvOpConstant) {
            meanings[op.id] = op.words.at(0);
        } else if (op.opcode == SpvOpLine) {
            line = op;
        } else if (op.opcode == SpvOpSource && op.words.size() > 3) {
            file = op.words[2];
            texts[file] = op.text(3);
            op.words.resize(3);
        } else if (op.opcode == SpvOpSourceContinued) {
            texts[file] += op.text(0);
            continue;
        } else if (op.opcode == SpvOpExtInstImport &&
                   op.text(0).starts_with("NonSemantic.Shader.DebugInfo.")) {
            debug_library = op.id;
            continue;
        } else if (!op.uses.empty() && op.uses[0] == debug_library) {
            read_debug_info(op);
            continue;
        }
        kept.push_back(op);
        if (op.opcode == SpvOpLabel && line) {
            kept.push_back(*line);
        }
    }
    code.ops = std::move(kept);
    for (const auto& [id, text] : texts) {
        lines_[id] = lines_of(text);
    }
}

Line Sources::line_of(const Op& op_line) const {
    const Id file = op_line.words.at(0);
    const uint32_t number = op_line.words.at(1);
    std::string name = strings_.contains(file) ? strings_.at(file) : "";
    // Of a long path, the end says the most.
    while (name.size() > 72 && name.find('/', 1) != std::string::npos) {
        name.erase(0, name.find('/', 1) + 1);
    }
    const auto lines = lines_.find(file);
    const bool has_text = lines != lines_.end() && number - 1 < lines->second.size();
    return {tame(name) + ':' + std::to_string(number),
            has_text ? tame(lines->second[number - 1]) : ""};
}

} // namespace inspector::trace
