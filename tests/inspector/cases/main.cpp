// cases NAME [wrong]: runs one case. With no arguments, lists them.

#include "common/files.hpp"
#include "tests/inspector/rig.hpp"

#include <iostream>

namespace rig {

std::vector<Case>& cases() {
    static std::vector<Case> all;
    return all;
}

Case::Case(const char* its_group, std::string its_name, std::string its_finding,
           std::function<void(bool)> body)
    : group{its_group}, name{std::move(its_name)}, finding{std::move(its_finding)}, run{std::move(
                                                                                        body)} {
    cases().push_back(*this);
}

} // namespace rig

int main(int argc, char** argv) {
    try {
        vkw::set_program_path(argv[0]);
        for (const rig::Case& each : rig::cases()) {
            if (argc == 1) {
                std::cout << each.group << ' ' << each.name << ' ' << each.finding << '\n';
            } else if (each.name == argv[1]) {
                each.run(argc > 2);
                std::cout << "done\n";
                return 0;
            }
        }
        return argc == 1 ? 0 : 2;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
