#include "tools/inspection/layers.hpp"

#include "common/program.hpp"
#include "tools/inspection/findings.hpp"
#include "tools/inspection/text.hpp"
#include "tools/inspector/report.hpp"
#include "tools/inspector/switches.hpp"
#include "tools/platform/platform.hpp"

#include <fmt/format.h>
#include <vulkan/vulkan.h>

#include <fstream>
#include <random>

namespace inspection {
namespace {

namespace fs = std::filesystem;

fs::path pipe_in(const fs::path& scratch) {
    return scratch / "findings.pipe";
}

// The layer's settings have been renamed since 1.3.239, and it warns when it meets the old ones.
// Hazards between submissions are left to the inspector: 1.3.239 knows no timeline semaphores.
std::string synchronization_settings(const fs::path& manifest) {
    const std::string text = Json::parse(std::ifstream{manifest}).dump();
    if (contains(text, "\"validate_sync\"")) {
        return "khronos_validation.validate_sync = true\n"
               "khronos_validation.syncval_submit_time_validation = false\n"
               "khronos_validation.syncval_shader_accesses_heuristic = true\n"
               "khronos_validation.check_shaders_caching = false\n";
    }
    return "khronos_validation.enables = "
           "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT\n"
           "khronos_validation.disables = "
           "VK_VALIDATION_FEATURE_DISABLE_SHADER_VALIDATION_CACHE_EXT\n";
}

std::string settings_for(const Conditions& conditions) {
    const fs::path manifest =
        fs::path{conditions.validation_dir} / "VkLayer_khronos_validation.json";
    if (!fs::exists(manifest)) {
        throw std::runtime_error{
            fmt::format("The validation layer is missing: there is no {}. Without it a wrong "
                        "program could pass. Install it (Debian: vulkan-validationlayers).",
                        manifest.string())};
    }
    return fmt::format("{}khronos_validation.report_flags = error\n"
                       "khronos_validation.duplicate_message_limit = {}\n"
                       "khronos_validation.debug_action = VK_DBG_LAYER_ACTION_LOG_MSG\n",
                       synchronization_settings(manifest), most_repeats);
}

void report_to_scratch(Layers& layers) {
    const std::string pipe = platform::pipe_name(pipe_in(layers.scratch));
    std::ofstream{layers.scratch / "vk_layer_settings.txt"}
        << layers.validation_settings << "khronos_validation.log_filename = " << pipe << '\n';
    layers.environment["VK_LAYER_SETTINGS_PATH"] = layers.scratch.string();
    layers.environment[inspector::findings_variable] = pipe;
}

void append(std::string& list, const std::string& item) {
    list += (list.empty() ? "" : ":") + item;
}

process::Environment clean_environment(const Conditions& conditions) {
    auto environment = process::current_environment();
    // No setting of the student's may soften a verdict. Only the choice of drivers is theirs.
    std::erase_if(environment, [&](const auto& variable) {
        const std::string& name = variable.first;
        const bool names_drivers = contains(name, "DRIVER_FILES") || name == "VK_ICD_FILENAMES";
        return (name.starts_with("VK_") && !names_drivers) || name.starts_with("VKW_INSPECTOR");
    });
    // Loader 1.3.239 stacks layers in the order of this path, and later ones in that of the list.
    environment["VK_LAYER_PATH"] = fmt::format("{0}/gate{2}{1}{2}{0}", conditions.inspector_dir,
                                               conditions.validation_dir, platform::list_separator);
    environment["VK_INSTANCE_LAYERS"] =
        fmt::format("{0}{3}{1}{3}{2}", inspector::gate_name, validation_layer,
                    inspector::layer_name, platform::list_separator);
    environment["VK_LOADER_LAYERS_DISABLE"] = "~implicit~";
    environment[inspector::slow_variable] = "polls";
    // Traced shaders would only fill the student's cache. A check has one of its own.
    environment["MESA_SHADER_CACHE_DISABLE"] = "true";
    // Otherwise a tenth of a short run goes on merging the small blocks that the driver freed.
    append(environment["GLIBC_TUNABLES"], "glibc.malloc.mxfast=0");
    if (conditions.is_native) {
        environment[inspector::native_variable] = "1";
    }
    // By its bare name, because LD_PRELOAD cannot hold a path with a space.
    append(environment["LD_PRELOAD"], "libinspector_io.so");
    append(environment["LD_LIBRARY_PATH"],
           std::string{toolchain::build_dir} + "/inspector/preload");
    append(environment["ASAN_OPTIONS"], "verify_asan_link_order=0");
    toolchain::use_own_vulkan(environment);
    if (conditions.device.empty() && toolchain::has_lavapipe()) {
        toolchain::use_drivers(environment, toolchain::lavapipe_manifest);
    }
    return environment;
}

process::Outcome run_probe(const Layers& layers, const process::Environment& changes) {
    auto command = layers.command({toolchain::tool("probe").string()}, changes);
    command.time_limit = std::chrono::seconds{30};
    return process::capture(command);
}

Json devices_in(const process::Outcome& probe) {
    if (!probe.succeeded()) {
        throw std::runtime_error{"Vulkan does not start on this machine:" + quotation(probe.err)};
    }
    if (!contains(probe.side, "SYNC-HAZARD-WRITE-AFTER-WRITE")) {
        throw std::runtime_error{
            "The validation layer did not report a mistake that was made to test it, so its "
            "silence would mean nothing. Close Vulkan Configurator if it is open, or else install "
            "the layer again (Debian: vulkan-validationlayers)."};
    }
    if (contains(probe.side, "\tvalidation-off\t")) {
        throw std::runtime_error{"The loader put the inspector above another layer, where it would "
                                 "hide calls. Close Vulkan Configurator if it is open."};
    }
    return Json::parse(probe.out);
}

void choose_device(Layers& layers, const Json& devices, const std::string& wanted) {
    const vkw::Options options{.device = wanted};
    std::string names;
    for (std::size_t index = 0; index < devices.size(); ++index) {
        const std::string name = devices[index]["name"];
        names += fmt::format("\n  {}: {}", index, name);
        if (options.allows_device(index, name)) {
            layers.device = devices[index];
            layers.is_lavapipe = layers.device["vendor"] == VK_VENDOR_ID_MESA;
            if (devices.size() > 1) {
                layers.environment[inspector::device_variable] = std::to_string(index);
            }
            return;
        }
    }
    throw std::runtime_error{
        fmt::format("No device matches --device {}. The devices are:{}", wanted, names)};
}

} // namespace

void Layers::prepare(const Conditions& conditions) {
    environment = clean_environment(conditions);
    validation_settings = settings_for(conditions);
    report_to_scratch(*this);
    process::Outcome probe = run_probe(*this, {});
    has_inspector = contains(probe.side, inspector::record_mark);
    if (!has_inspector) {
        environment["VK_INSTANCE_LAYERS"] = validation_layer;
        probe = run_probe(*this, {});
    }
    choose_device(*this, devices_in(probe), conditions.device);
}

process::Command Layers::command(std::vector<std::string> words,
                                 process::Environment changes) const {
    changes.insert(environment.begin(), environment.end());
    return {.words = std::move(words),
            .environment = std::move(changes),
            .side_channel = pipe_in(scratch)};
}

Layers Layers::in_folder(const fs::path& folder) const {
    Layers copy = *this;
    copy.scratch = folder;
    fs::create_directories(folder);
    report_to_scratch(copy);
    return copy;
}

Json Layers::probe_devices(const process::Environment& changes) const {
    return devices_in(run_probe(*this, changes));
}

void discard(const fs::path& file) {
    std::error_code ignored;
    fs::resize_file(file, 0, ignored);
    fs::remove(file, ignored);
}

fs::path make_scratch(const std::string& name) {
    const fs::path parent = fs::path{toolchain::build_dir} / "inputs";
    fs::create_directories(parent);
    const auto yesterday = fs::file_time_type::clock::now() - std::chrono::hours{24};
    for (const auto& kept : fs::directory_iterator{parent}) {
        std::error_code gone; // Another check may be removing it too.
        if (kept.last_write_time(gone) < yesterday && !gone) {
            fs::remove_all(kept, gone);
        }
    }
    return make_new_folder(parent, name);
}

fs::path make_new_folder(const fs::path& parent, const std::string& name) {
    // Not the first free number: that could be a folder that another check is about to remove.
    for (std::random_device entropy;;) {
        fs::path folder = parent / fmt::format("{}-{:04x}", name, entropy() & 0xFFFF);
        if (fs::create_directory(folder)) {
            return folder;
        }
    }
}

} // namespace inspection
