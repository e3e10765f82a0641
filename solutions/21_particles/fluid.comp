#version 450

// 21_fluid (build). Write the whole shader. The bodies are the cells of a shallow pool, row by
// row. A cell's position.y is the height of its water. Its velocity.x is the flow from it to the
// next cell in its row, and its velocity.z the flow to the cell in the next row. In a step:
//
//   each flow becomes 0.99 * (the flow + 0.1 * (this cell's height - that other's)), or 0 where
//   there is no such other;
//   then each height gains the new flows into the cell, and loses the new flows out of it.
//
// The flows into a cell belong to its neighbours, whose results you cannot read in the same
// dispatch. Keep the other five numbers.
//
// Each body is two vec4, a position and a velocity. The last state is at binding 0, and you write
// all of the next to binding 1. The frame dispatches workgroups of 64, and pushes one uint: how
// many bodies are in a row of the grid. The check follows many steps, and lets a number be out by
// 0.002.
//
//   Try it:   ./workbook run 21_fluid
//   Check it: ./workbook check 21_fluid

// SOLUTION
layout(local_size_x = 64) in;

struct Body {
    vec4 position;
    vec4 velocity;
};
layout(set = 0, binding = 0, std430) readonly buffer Before {
    Body before[];
};
layout(set = 0, binding = 1, std430) writeonly buffer After {
    Body after[];
};
layout(push_constant) uniform Grid {
    int width;
};

// The new flows out of a cell.
float along_row(int cell) {
    if ((cell + 1) % width == 0) {
        return 0.0;
    }
    return 0.99 * (before[cell].velocity.x +
                   0.1 * (before[cell].position.y - before[cell + 1].position.y));
}

float to_next_row(int cell) {
    if (cell + width >= before.length()) {
        return 0.0;
    }
    return 0.99 * (before[cell].velocity.z +
                   0.1 * (before[cell].position.y - before[cell + width].position.y));
}

// END
void main() {
    // SOLUTION
    int i = int(gl_GlobalInvocationID.x);
    if (i >= before.length()) {
        return;
    }
    Body own = before[i];
    own.velocity.xz = vec2(along_row(i), to_next_row(i));
    float inflow =
        (i % width > 0 ? along_row(i - 1) : 0.0) + (i >= width ? to_next_row(i - width) : 0.0);
    own.position.y += inflow - own.velocity.x - own.velocity.z;
    after[i] = own;
    // STARTER
    // // TODO
    // END
}
