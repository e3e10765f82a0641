#include "tests/judge/speed.hpp"

#include <cmath>
#include <fstream>
#include <set>
#include <sstream>

using namespace judge;

namespace {

Job with_cache(Job job, const std::string& contents, std::string_view description) {
    job.input.files["pipelines.cache"] = contents;
    job.input.arguments.insert(job.input.arguments.end(), {"--cache", "pipelines.cache"});
    job.input.description += fmt::format(", and {}", description);
    return job;
}

void require_a_sound_cache(const Job& job) {
    const Run first = require_result(with_cache(job, "", "an empty cache file"));
    const auto saved = first.calls("vkGetPipelineCacheData");
    const std::string file =
        (std::ostringstream{}
         << std::ifstream{first.folder / "pipelines.cache", std::ios::binary}.rdbuf())
            .str();
    require(!saved.empty() && !file.empty(), "the cache is not saved",
            "Get its bytes with vkGetPipelineCacheData, and write them to the file.");

    const Run second = require_result(with_cache(job, file, "the cache file that it saved"));
    const Json cache = second.only_call("vkCreatePipelineCache");
    require(cache["data"] == saved.back()["data"], "the saved cache is not used",
            "vkCreatePipelineCache should get exactly the bytes that the last run saved.");
    for (const Json& pipeline : second.calls("vkCreateComputePipelines")) {
        require(pipeline["cache"] == cache["id"], "a pipeline is made without the cache",
                "Give it to vkCreateComputePipelines.");
    }

    const auto changed_at = [&](std::size_t place) {
        std::string changed = file;
        changed[place] = static_cast<char>(changed[place] ^ 1);
        return changed;
    };
    for (const auto& [damaged, how] : {std::pair{file.substr(0, file.size() - 3), "cut short"},
                                       {file.substr(0, 3), "cut to three bytes"},
                                       {changed_at(file.size() - 1), "changed in its last byte"},
                                       {changed_at(file.size() / 2), "changed in its middle"}}) {
        const Run third =
            require_result(with_cache(job, damaged, fmt::format("its cache file, {}", how)));
        for (const Json& call : third.calls("vkCreatePipelineCache")) {
            require(call["data"]["size"] == 0 || call["data"] == cache["data"],
                    "a damaged cache is given to the driver",
                    "Vulkan allows only bytes that it gave out, and all of them. Lavapipe ignores "
                    "them, and another driver may crash on every start from now on. Save a "
                    "checksum with them, and start empty if it does not match.");
        }
    }
}

std::set<std::size_t> group_sizes_in(Job job) {
    job.input.is_counted = true;
    const Run result = require_result(job);
    std::set<std::size_t> sizes;
    for (const Json& counts : result.calls().empty() ? std::vector<Json>{} : result.counts) {
        sizes.insert(counts["group_size"].get<std::size_t>());
    }
    return sizes;
}

Job doubling(std::size_t count, const std::vector<std::string>& more = {}) {
    return map_file(
        count, [](double x) { return 2 * x; }, more);
}

Job windowed(std::size_t count, std::ptrdiff_t radius, std::size_t group) {
    const auto sums = [&](const Numbers& numbers) {
        Numbers all(numbers.size());
        for (std::ptrdiff_t i = 0; double& sum : all) {
            for (auto j = std::max<std::ptrdiff_t>(i - radius, 0);
                 j <= std::min(i + radius, std::ssize(numbers) - 1); ++j) {
                sum += numbers[static_cast<std::size_t>(j)];
            }
            ++i;
        }
        return all;
    };
    return transform_file(random_wholes(count, -99, 99), sums,
                          {std::to_string(radius), std::to_string(group)});
}

} // namespace

TEST_CASE("23_specialization") {
    require_jobs(jobs_of({37, 1, 515}, adding));
    const auto strict = group_sizes_in(adding(515));
    require(strict.size() >= 3 && group_sizes_in(natively(adding(515))).size() > strict.size(),
            "the sizes of workgroup are not all tried",
            "Dispatch with 32, 64 and so on, up to what the device allows.");
    const Run result = require_result(adding(5));
    const Objects objects{result.calls()};
    std::set<std::vector<uint32_t>> codes;
    for (const auto& [id, shader] : objects.shaders) {
        codes.insert(shader->words);
    }
    require(codes.size() == 1, "there is more than one shader",
            "Use one, and set its size with a specialization constant.");
    require_a_sound_cache(adding(5));
}

TEST_CASE("23_constants") {
    const auto job = [](std::size_t count, int group, double scale, bool drops_sign) {
        return map_file(count, [=](double x) { return scale * (drops_sign ? std::abs(x) : x); },
                        {std::to_string(group), fmt::format("{}", scale), drops_sign ? "1" : "0"});
    };
    require_jobs({job(37, 8, 2.5, true), job(1, 1, 0.5, false), job(515, 96, 3, false)});
    require(group_sizes_in(job(100, 48, 2, true)) == std::set<std::size_t>{48},
            "the workgroup has another size", "It should be the one that is asked for, 48.");
}

TEST_CASE("23_by_the_limits") {
    require_jobs({doubling(37, {"37"}), doubling(1, {"1"}), doubling(1155, {"33"})});
    const Job job = doubling(6, {"3"});
    require(group_sizes_in(job) == std::set<std::size_t>{64} &&
                !group_sizes_in(natively(job)).contains(64),
            "the workgroup is not the largest that fits",
            "It should be 8 by 8 on a device that allows 128 invocations, and larger on one that "
            "allows more.");
}

TEST_CASE("23_foreign_cache") {
    require_a_sound_cache(doubling(37));
}

TEST_CASE("23_window") {
    const std::vector jobs{windowed(37, 2, 16), windowed(1, 3, 8), windowed(300, 70, 32),
                           windowed(515, 1, 128), windowed(700, 500, 96)};
    const Json counts = counts_after(jobs, windowed(256, 8, 64));
    require_budget(counts["global_reads"]["total"], std::size_t{4} * (64 + 16), "reads",
                   "Each workgroup should load its numbers and its two halos once.");
}
