// Running a program that uses OpenGL, and the rules that it is held to.
#pragma once

#include "tests/judge/computation.hpp"

namespace judge {

// From now on, programs meet Mesa's software driver through the inspector, with no display.
// It proves that the inspector sees mistakes, and ends the check as a skip if there is no OpenGL 4.3.
void prepare_opengl();

// No OpenGL error, no layout or location left to the driver, and every barrier that the calls need.
// It does not ask for success: an error ends most programs, and is the better thing to report.
void require_opengl_rules(const Run& run);

// Like require_computation(), for results that OpenGL computes. Each job is one line of output.
void require_opengl_computation(const std::function<std::vector<Job>(std::size_t size)>& make_jobs);

} // namespace judge
