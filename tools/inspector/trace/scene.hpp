// The part of a trace that is small enough to draw: a few invocations, and what they touched.
#pragma once

#include "tools/inspector/trace/problem.hpp"

namespace inspector::trace {

struct Arrow {
    std::size_t invocation = 0; // Places in the scene's and the panel's rows.
    std::size_t element = 0;
    bool is_write = false;
    bool is_marked = false;
};

struct Element {
    std::string name;
    bool is_marked = false;
    bool is_missing = false; // It is out of range.
};

// One variable, between two barriers.
struct Panel {
    uint32_t barriers_passed = 0;
    std::string variable;
    std::vector<Element> elements;
    std::size_t left_out = 0;
    std::vector<Arrow> arrows;
};

struct Scene {
    std::vector<uint32_t> invocations;
    std::vector<Panel> panels;
    std::size_t panels_left_out = 0;
};

// It is centred on the problem, if there is one.
Scene scene_of(const Dispatch& dispatch, const Problem* problem);

// As SVG.
std::string draw(const Dispatch& dispatch, const Problem* problem);

} // namespace inspector::trace
