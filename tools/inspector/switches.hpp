// The environment variables by which a check drives the inspector.
#pragma once

#include <cstdint>

namespace inspector {

constexpr const char* layer_name = "VK_LAYER_WORKBOOK_inspector";
constexpr const char* gate_name = "VK_LAYER_WORKBOOK_gate";

// A file or pipe that gains one line for each finding. Without it, they go to standard error.
constexpr const char* findings_variable = "VKW_INSPECTOR_FINDINGS";

// If set, the program sees the real device in place of the strict one.
constexpr const char* native_variable = "VKW_INSPECTOR_NATIVE";

// A file that gains one line of JSON for each call.
constexpr const char* log_variable = "VKW_INSPECTOR_LOG";

// If set, the end of a mapping is logged with the first MiB of what it holds.
constexpr const char* log_contents_variable = "VKW_INSPECTOR_LOG_CONTENTS";

// A file that gains one line of JSON for each dispatch, with its counts of accesses.
constexpr const char* counts_variable = "VKW_INSPECTOR_COUNTS";

// A file for the picture of one dispatch's accesses, as SVG.
constexpr const char* picture_variable = "VKW_INSPECTOR_PICTURE";

// A folder for a copy of each rewritten shader.
constexpr const char* rewritten_variable = "VKW_INSPECTOR_REWRITTEN";

// If set, no dispatch reaches the driver.
constexpr const char* drop_dispatches_variable = "VKW_INSPECTOR_DROP_DISPATCHES";

// The same for OpenGL.
constexpr const char* drop_opengl_variable = "VKW_INSPECTOR_DROP_OPENGL";

// Plays a GPU that has not finished yet. With "polls", the first poll of a submitted fence or timeline fails, or
// its first wait of up to a millisecond. With "waits", so does the first that has any time-out.
constexpr const char* slow_variable = "VKW_INSPECTOR_SLOW";

// If set, the middle pipeline of each vkCreateComputePipelines fails, and the others are made.
// `inspect` lets this name through, so that the failure can be repeated.
constexpr const char* failing_pipeline_variable = "VKW_FAILING_PIPELINE";

// If set, the first vkCreateDevice returns only once a line of input has come. Without one, the
// program ends there.
constexpr const char* cue_variable = "VKW_INSPECTOR_CUE";

// The strict device's clock.
constexpr float strict_tick_period = 40;
constexpr uint32_t strict_tick_bits = 36;
constexpr uint64_t strict_tick_mask = (uint64_t{1} << strict_tick_bits) - 1;

// Makes that clock move only for dispatches: by these ticks in turn, and by the last from then on.
constexpr const char* clock_variable = "VKW_INSPECTOR_CLOCK";

// If set, the device says that no format can be used in a storage texel buffer.
constexpr const char* no_texel_formats_variable = "VKW_INSPECTOR_NO_TEXEL_FORMATS";

// If set, the strict device's family that only computes has two queues.
constexpr const char* two_queues_variable = "VKW_INSPECTOR_TWO_QUEUES";

// If set, no size in the memory requirements is a multiple of its alignment. That can only harden a
// verdict, so its name is one that `inspect` lets through.
constexpr const char* ragged_sizes_variable = "VKW_RAGGED_SIZES";

// The index of the only physical device to show. It gives --device to any program.
constexpr const char* device_variable = "VKW_INSPECTOR_DEVICE";

} // namespace inspector
