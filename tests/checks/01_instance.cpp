#include "tests/judge/judge.hpp"

#include <set>

using namespace judge;

namespace {

// One machine that a program may meet, and the devices on it.
struct Machine {
    Input input;
    Json devices;
};

// Lavapipe puts its vector width in its name, and listing it twice makes two devices.
std::vector<Machine> machines(const std::vector<std::string>& words = {}) {
    if (!setup().is_lavapipe || !setup().settings.device.empty()) {
        return {{arguments(words), Json::array({setup().device})}};
    }
    const auto copy = setup().scratch / "second_lavapipe.json";
    std::filesystem::copy_file(toolchain::lavapipe_manifest, copy,
                               std::filesystem::copy_options::overwrite_existing);
    Machine two{arguments(words)};
    two.input.description += ", on a machine with two devices";
    two.input.environment["LP_NATIVE_VECTOR_WIDTH"] = "128";
    toolchain::use_drivers(two.input.environment,
                           fmt::format("{}:{}", toolchain::lavapipe_manifest, copy.string()));
    two.devices = setup().probe_devices(two.input.environment);
    return {{arguments(words), Json::array({setup().device})}, two};
}

bool lists(const Json& names, std::string_view name) {
    return std::ranges::any_of(names, [&](const Json& each) { return each == name; });
}

void require_validation_enabled(const Json& instance) {
    require(lists(instance["layers"], "VK_LAYER_KHRONOS_validation"),
            "the program does not enable validation",
            "The check loads the layer for itself, but ppEnabledLayerNames does not name "
            "VK_LAYER_KHRONOS_validation. Run on its own, the program would be silent about every "
            "mistake.");
}

void require_messenger(const Run& run) {
    const auto hears_errors = [](const Json& messenger) {
        return (messenger["severities"].get<VkFlags>() &
                VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT) != 0 &&
               (messenger["types"].get<VkFlags>() &
                VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT) != 0;
    };
    require(
        std::ranges::any_of(run.calls("vkCreateDebugUtilsMessengerEXT"), hears_errors),
        "no messenger listens for validation errors",
        "Call vkCreateDebugUtilsMessengerEXT, with the ERROR severity and the VALIDATION type.");
}

// Whether the text holds this number, in decimal or after 0x.
bool mentions(const std::string& text, uint32_t number) {
    return std::ranges::any_of(split(text, " \t,;:=()[]|"), [&](const std::string& word) {
        const bool is_hex = word.starts_with("0x") || word.starts_with("0X");
        char* end = nullptr;
        return std::strtoul(word.c_str(), &end, is_hex ? 16 : 10) == number && *end == '\0';
    });
}

void require_device_line(std::string line, const Json& device) {
    constexpr std::array types{"other", "integrated", "discrete", "virtual", "cpu"};
    const std::string name = device["name"];
    const std::string shown = excerpt(line, 120);
    require(contains(line, name), "a device's name is wrong",
            "The device is called \"{}\", and its line says:\n  | device:{}", name, shown);
    line.erase(line.find(name), name.size());
    std::ranges::transform(line, line.begin(),
                           [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
    const char* const type = types.at(device["type"]);
    require(contains(line, type), "a device's type is wrong",
            "The line should have the word \"{}\":\n  | device:{}", type, shown);
    for (const char* fact : {"vendor", "driver"}) {
        const uint32_t number = device[fact];
        require(mentions(line, number), fmt::format("a device's {} is wrong", fact),
                "The line should have the number {0}, or {0:#x}:\n  | device:{1}", number, shown);
    }
}

void require_one_caught_message(const Run& run) {
    std::set<std::string> rules;
    for (const Finding& finding : run.findings) {
        rules.insert(finding.rule);
    }
    require(!rules.empty(), "no validation message was provoked",
            "The program should break one harmless rule on purpose, and print what its messenger "
            "hears.");
    if (rules.size() > 1) {
        fail("more than one rule was broken", "One is on purpose, but there is also {}",
             describe({run.findings.back()}));
    }
    const auto names_it = [&](const std::string& line) { return contains(line, *rules.begin()); };
    require(std::ranges::any_of(run.lines("caught:"), names_it), "the message was not caught",
            "Validation reported {}, but no line that starts with \"caught:\" has that ID.",
            *rules.begin());
    // The one permitted mistake must not be a leak that passes for it.
    require(!contains(*rules.begin(), "vkDestroy") && !contains(*rules.begin(), "Leak"),
            "something was leaked", "{}", describe(run.findings));
}

} // namespace

TEST_CASE("01_instance") {
    for (const auto& [input, devices] : machines()) {
        const Run result = run_unjudged(input);
        require_ordinary_ending(result);
        require_success(result);
        const auto lines = result.lines("device:");
        require(lines.size() == devices.size(), "the list of devices is wrong",
                "The machine has {}, and the program printed {} starting with \"device:\".",
                counted(devices.size(), "device"), counted(lines.size(), "line"));
        for (std::size_t i = 0; i < lines.size(); ++i) {
            require_device_line(lines[i], devices[i]);
        }
        require_one_caught_message(result);
        require_validation_enabled(result.only_call("vkCreateInstance"));
        require_messenger(result);
    }
}

TEST_CASE("01_create_instance") {
    const std::string name = fmt::format("student-{}", random_between(1000, 9999));
    const Json instance = run(arguments({name})).only_call("vkCreateInstance");
    require(instance["application"] == name, "the application has the wrong name",
            "pApplicationName should be \"{}\", and is \"{}\".", name,
            excerpt(instance["application"].get<std::string>()));
    const uint32_t version = instance["api_version"];
    require(VK_API_VERSION_MAJOR(version) == 1 && VK_API_VERSION_MINOR(version) == 3,
            "the instance does not ask for Vulkan 1.3",
            "apiVersion says {}.{}. It is a packed number: use VK_API_VERSION_1_3.",
            VK_API_VERSION_MAJOR(version), VK_API_VERSION_MINOR(version));
    require_validation_enabled(instance);
    require(lists(instance["extensions"], VK_EXT_DEBUG_UTILS_EXTENSION_NAME),
            "VK_EXT_debug_utils is not enabled",
            "Without it there can be no messenger. Both the count and the pointer must be set.");
}

TEST_CASE("01_retired_layer") {
    const Run result = run(arguments({}));
    require_validation_enabled(result.only_call("vkCreateInstance"));
    require(contains(result.line("validation:"), "on"), "the program says that validation is off",
            "It should print \"validation: on\".");
}

TEST_CASE("01_leaked_messenger") {
    const Run result = run(arguments({}));
    require_validation_enabled(result.only_call("vkCreateInstance"));
    require_messenger(result);
}

TEST_CASE("01_find_extensions") {
    const std::vector<std::string> offered = setup().device["extensions"];
    const auto any = [&] {
        return offered.at(
            static_cast<std::size_t>(random_between(0, static_cast<int>(offered.size()) - 1)));
    };
    std::vector<std::string> names{offered.front(),
                                   offered.back(),
                                   any(),
                                   "VK_KHR_time_travel",
                                   "VK_KHR_",
                                   any() + "_and_more",
                                   VK_EXT_DEBUG_UTILS_EXTENSION_NAME};
    std::rotate(names.begin(), names.begin() + random_between(0, 6), names.end());

    for (const auto& [input, devices] : machines(names)) {
        const auto lines = run(input).lines("supports:");
        require(lines.size() == devices.size(), "the list of devices is wrong",
                "The machine has {}, and the program printed {} starting with \"supports:\".",
                counted(devices.size(), "device"), counted(lines.size(), "line"));
        for (std::size_t device = 0; device < lines.size(); ++device) {
            const Numbers answers = parse_numbers(lines[device], "supports:");
            require(answers.size() == names.size(), "the wrong number of answers",
                    "There are {} names, and {} answers.", names.size(), answers.size());
            for (std::size_t i = 0; i < names.size(); ++i) {
                const bool has = lists(devices[device]["extensions"], names[i]);
                require(answers[i] == (has ? 1 : 0), "a wrong answer about an extension",
                        "Device {} {} an extension called exactly {}, and the program printed {}.",
                        device, has ? "has" : "does not have", names[i], answers[i]);
            }
        }
    }
}
