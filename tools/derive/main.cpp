// derive SOLUTION OUTPUT             writes the starter
// derive SOURCE OUTPUT ANSWERS NAME  writes one listed answer

#include "tools/derive/derive.hpp"

#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>
#include <vector>

namespace {

std::string read(const std::string& path) {
    std::ifstream file;
    file.exceptions(std::ios::failbit);
    file.open(path, std::ios::binary);
    return (std::ostringstream{} << file.rdbuf()).str();
}

} // namespace

int main(int argc, char** argv) {
    const std::vector<std::string> words{argv + 1, argv + argc};
    if (words.size() != 2 && words.size() != 4) {
        std::cerr << "usage: derive SOURCE OUTPUT [ANSWERS NAME]\n";
        return 2;
    }
    try {
        const std::string source = read(words[0]);
        const std::filesystem::path output = words[1];
        const std::string text = words.size() == 2
                                     ? derive::starter(source)
                                     : derive::answer(derive::solved(source), read(words[2]),
                                                      words[3], output.filename().string());
        if (std::filesystem::exists(output) && read(output) == text) {
            return 0; // So that it is not compiled again.
        }
        std::filesystem::create_directories(output.parent_path());
        std::ofstream file;
        file.exceptions(std::ios::failbit | std::ios::badbit);
        file.open(output, std::ios::binary);
        file << text << std::flush;
    } catch (const std::exception& error) {
        std::cerr << "cannot derive " << words[1] << " from " << words[0] << ": " << error.what()
                  << '\n';
        return 1;
    }
}
