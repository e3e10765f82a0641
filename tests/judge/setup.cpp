#include "tests/judge/setup.hpp"

#include "common/program.hpp"
#include "tests/judge/findings.hpp"
#include "tests/judge/text.hpp"
#include "tools/inspector/switches.hpp"

#include <fmt/format.h>
#include <vulkan/vulkan.h>

#include <fstream>

namespace judge {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t output_limit = std::size_t{16} << 20;
constexpr const char* validation_layer = "VK_LAYER_KHRONOS_validation";

fs::path make_scratch(const std::string& name) {
    const fs::path parent = fs::path{toolchain::build_dir} / "inputs";
    fs::create_directories(parent);
    // Not the first free number: that could be a folder that another check is about to remove.
    for (std::random_device entropy;;) {
        fs::path folder = parent / fmt::format("{}-{:04x}", name, entropy() & 0xFFFF);
        if (fs::create_directory(folder)) {
            return folder;
        }
    }
}

// The layer's settings have been renamed since 1.3.239, and it warns when it meets the old ones.
std::string synchronization_settings(const fs::path& manifest) {
    const std::string text = Json::parse(std::ifstream{manifest}).dump();
    if (contains(text, "\"validate_sync\"")) {
        return "khronos_validation.validate_sync = true\n"
               "khronos_validation.syncval_submit_time_validation = true\n"
               "khronos_validation.syncval_shader_accesses_heuristic = true\n"
               "khronos_validation.check_shaders_caching = false\n";
    }
    return "khronos_validation.enables = "
           "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT,"
           "VALIDATION_CHECK_ENABLE_SYNCHRONIZATION_VALIDATION_QUEUE_SUBMIT\n"
           "khronos_validation.disables = "
           "VK_VALIDATION_FEATURE_DISABLE_SHADER_VALIDATION_CACHE_EXT\n";
}

// A check's settings send messages to a pipe. The ones that repeat a failure print them.
void write_layer_settings(const Setup& setup) {
    const fs::path manifest =
        fs::path{setup.settings.validation_dir} / "VkLayer_khronos_validation.json";
    if (!fs::exists(manifest)) {
        throw std::runtime_error{
            fmt::format("The validation layer is missing: there is no {}. Without it a wrong "
                        "program could pass. Install it (Debian: vulkan-validationlayers).",
                        manifest.string())};
    }
    const std::string settings = synchronization_settings(manifest) +
                                 "khronos_validation.report_flags = error\n"
                                 "khronos_validation.debug_action = VK_DBG_LAYER_ACTION_LOG_MSG\n";
    std::ofstream{setup.scratch / "vk_layer_settings.txt"} << settings;
    std::ofstream{setup.scratch / "check_settings.txt"}
        << settings
        << "khronos_validation.log_filename = " << (setup.scratch / "validation.pipe").string()
        << '\n';
}

process::Environment clean_environment(const Setup& setup) {
    auto environment = process::current_environment();
    // No setting of the student's may soften a verdict. Only the choice of drivers is theirs.
    std::erase_if(environment, [&](const auto& variable) {
        const std::string& name = variable.first;
        const bool names_drivers = contains(name, "DRIVER_FILES") || name == "VK_ICD_FILENAMES";
        return (name.starts_with("VK_") && !names_drivers) || name.starts_with("VKW_");
    });
    // Loader 1.3.239 stacks layers in the order of this path, and later ones in that of the list.
    environment["VK_LAYER_PATH"] =
        setup.settings.validation_dir + ":" + setup.settings.inspector_dir;
    environment["VK_INSTANCE_LAYERS"] =
        fmt::format("{}:{}", validation_layer, inspector::layer_name);
    environment["VK_LOADER_LAYERS_DISABLE"] = "~implicit~";
    environment["VK_LAYER_SETTINGS_PATH"] = (setup.scratch / "check_settings.txt").string();
    environment[inspector::log_variable] = (setup.scratch / "calls.jsonl").string();
    environment[inspector::slow_variable] = "polls";
    toolchain::use_own_vulkan(environment);
    if (setup.settings.device.empty() && toolchain::has_lavapipe()) {
        toolchain::use_drivers(environment, toolchain::lavapipe_manifest);
    }
    return environment;
}

Trace run_probe(const process::Environment& extra_environment) {
    return trace({fmt::format("{}/bin/probe", toolchain::build_dir)}, extra_environment);
}

Json devices_in(const Trace& probe) {
    if (!probe.outcome.succeeded()) {
        throw std::runtime_error{"Vulkan does not start on this machine:" +
                                 quotation(probe.outcome.err)};
    }
    const auto findings = parse_findings(probe.outcome.side);
    if (std::ranges::find(findings, "SYNC-HAZARD-WRITE-AFTER-WRITE", &Finding::id) ==
        findings.end()) {
        throw std::runtime_error{
            "The validation layer did not report a mistake that was made to test it, so its "
            "silence would mean nothing. Close Vulkan Configurator if it is open, or else install "
            "the layer again (Debian: vulkan-validationlayers)."};
    }
    return Json::parse(probe.outcome.out);
}

void choose_device(Setup& setup, const Json& devices) {
    const vkw::Options options{.device = setup.settings.device};
    std::string names;
    for (std::size_t index = 0; index < devices.size(); ++index) {
        const std::string name = devices[index]["name"];
        names += fmt::format("\n  {}: {}", index, name);
        if (options.allows_device(index, name)) {
            setup.device = devices[index];
            setup.is_lavapipe = setup.device["vendor"] == VK_VENDOR_ID_MESA;
            if (setup.is_lavapipe) {
                setup.environment[inspector::poison_variable] = "1";
            }
            if (devices.size() > 1) {
                setup.environment[inspector::device_variable] = std::to_string(index);
            }
            return;
        }
    }
    throw std::runtime_error{
        fmt::format("No device matches --device {}. The devices are:{}", options.device, names)};
}

} // namespace

Setup& setup() {
    static Setup setup;
    return setup;
}

void prepare(const Settings& settings, const std::string& name) {
    Setup& state = setup();
    state.settings = settings;
    state.random.seed(settings.seed);
    state.scratch = make_scratch(name);
    state.environment = clean_environment(state);
    write_layer_settings(state);

    Trace probe = run_probe({});
    state.has_inspector = !probe.calls.empty();
    if (!state.has_inspector) {
        state.environment["VK_INSTANCE_LAYERS"] = validation_layer;
        probe = run_probe({});
    }
    const Json devices = devices_in(probe);
    if (state.has_inspector && probe.calls.front()["is_last_layer"] != true) {
        throw std::runtime_error{"The loader put the inspector above another layer, where it would "
                                 "hide calls. Close Vulkan Configurator if it is open."};
    }
    choose_device(state, devices);
}

int random_between(int low, int high) {
    return low + static_cast<int>(setup().random() % static_cast<unsigned>(high - low + 1));
}

Trace trace(std::vector<std::string> words, const process::Environment& extra_environment) {
    process::Command command{.words = std::move(words),
                             .environment = extra_environment,
                             .time_limit = std::chrono::seconds{setup().settings.seconds},
                             .output_limit = output_limit,
                             .side_channel = setup().scratch / "validation.pipe"};
    command.environment.insert(setup().environment.begin(), setup().environment.end());
    Trace result{.outcome = process::capture(command)};
    fs::remove(command.side_channel);
    // Layer 1.4 announces its log on the program's own output, once for each instance.
    erase_all(result.outcome.out,
              fmt::format("Validation Layer Info - Logging validation error to {}\n",
                          command.side_channel.string()));

    const fs::path log = command.environment[inspector::log_variable];
    if (result.outcome.ending == process::Ending::exited) {
        std::ifstream file{log};
        for (std::string line; std::getline(file, line);) {
            result.calls.push_back(Json::parse(line));
        }
    }
    fs::remove(log);
    return result;
}

Json probe_devices(const process::Environment& extra_environment) {
    return devices_in(run_probe(extra_environment));
}

} // namespace judge
