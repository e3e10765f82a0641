#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require

// 26_spread (build). Write the whole shader. Bindings 0 and 1 are floats. The frame dispatches
// workgroups of 128, with an invocation for each number. Write one result for each workgroup: its
// greatest number less its least. It must be right for subgroups of any size.
//
// Budget: about two writes to shared memory for each subgroup.
//
//   Try it:   ./workbook run 26_spread
//   Check it: ./workbook check 26_spread

void main() {
    // TODO
}
