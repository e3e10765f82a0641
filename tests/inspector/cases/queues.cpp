// Families, ownership and semaphores.

#include "tests/inspector/rig.hpp"

#include <numeric>
#include <thread>

namespace rig {
namespace {

constexpr const char* group = "queues";

CASE(family_0, "wrong-queue-family") {
    Rig gpu;
    const Buffer both = gpu.numbers(8);
    gpu.record(is_wrong ? Queue{0} : gpu.compute,
               [&](Commands commands) { gpu.twice(commands, both, both); });
}

CASE(two_queues, "no-such-queue") {
    const Rig gpu{{.change_device = [&](VkDeviceCreateInfo& info) {
        const_cast<VkDeviceQueueCreateInfo*>(info.pQueueCreateInfos)->queueCount = is_wrong ? 2 : 1;
    }}};
}

CASE(pool_of_another_family, "wrong-queue-family") {
    Rig gpu;
    gpu.submit(gpu.record(is_wrong ? gpu.transfer : gpu.compute, [](Commands) {}));
}

// An upload on the transfer queue, and then a dispatch on the compute queue.
struct Handover {
    explicit Handover(uint32_t version, bool is_shared = false)
        : gpu{{version}}, middle{gpu.buffer(100, local, usual_usage, is_shared)} {}

    Commands upload(bool releases, Scope source = transfer_write) {
        return gpu.record(gpu.transfer, [&](Commands commands) {
            Rig::copy(commands, gpu.numbers(100), middle, 400);
            if (releases) {
                Rig::barrier(commands, source, {VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT}, middle.all(),
                             gpu.transfer.family, gpu.compute.family);
            }
        });
    }

    Commands compute(bool acquires, Scope destination = shader_read) {
        return gpu.record([&](Commands commands) {
            if (acquires) {
                Rig::barrier(commands, {VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT}, destination,
                             middle.all(), gpu.transfer.family, gpu.compute.family);
            }
            gpu.twice(commands, middle, out);
            gpu.barrier(commands, shader_write, host_read);
        });
    }

    void run_in_turn(bool releases, bool acquires) {
        gpu.wait(gpu.submit(gpu.transfer, upload(releases)));
        gpu.wait(gpu.submit(compute(acquires)));
        expect(out.words, 2);
    }

    Rig gpu;
    Buffer middle;
    Buffer out = gpu.buffer(100);
};

CASE(no_transfer, "no-ownership-transfer") {
    Handover{VK_API_VERSION_1_0}.run_in_turn(!is_wrong, !is_wrong);
}

CASE(release_alone, "no-ownership-transfer") {
    Handover{VK_API_VERSION_1_3}.run_in_turn(true, !is_wrong);
}

CASE(acquire_alone, "no-ownership-transfer") {
    Handover{VK_API_VERSION_1_3}.run_in_turn(!is_wrong, true);
}

CASE(release_of_nothing, "no-ownership-transfer") {
    Handover job{VK_API_VERSION_1_3};
    const Scope source = is_wrong ? Scope{transfer_write.stage} : transfer_write;
    job.gpu.wait(job.gpu.submit(job.gpu.transfer, job.upload(true, source)));
    job.gpu.wait(job.gpu.submit(job.compute(true)));
}

CASE(acquire_for_nobody, "no-ownership-transfer") {
    Handover job{VK_API_VERSION_1_3};
    job.gpu.wait(job.gpu.submit(job.gpu.transfer, job.upload(true)));
    job.gpu.wait(job.gpu.submit(job.compute(true, is_wrong ? transfer_read : shader_read)));
}

CASE(not_concurrent, "no-ownership-transfer") {
    Handover{VK_API_VERSION_1_3, !is_wrong}.run_in_turn(false, false);
}

// The second family may take a buffer over without a transfer, if it writes before it reads.
CASE(contents_given_up, "no-ownership-transfer") {
    Handover job{VK_API_VERSION_1_3};
    job.gpu.wait(job.gpu.submit(job.gpu.transfer, job.upload(false)));
    job.gpu.run([&](Commands commands) {
        Rig::copy(commands, job.gpu.numbers(100), job.middle, is_wrong ? 200 : 400);
    });
    job.gpu.wait(job.gpu.submit(job.compute(false)));
}

CASE(no_semaphore, "hazard") {
    Handover job{VK_API_VERSION_1_0, true};
    const Signal uploaded{is_wrong ? VK_NULL_HANDLE : job.gpu.semaphore(false)};
    job.gpu.submit(job.gpu.transfer, job.upload(false), {}, uploaded);
    job.gpu.wait(job.gpu.submit(job.gpu.compute, job.compute(false), uploaded));
    expect(job.out.words, 2);
}

CASE(semaphore_at_the_wrong_stage, "hazard") {
    Handover job{VK_API_VERSION_1_2};
    VkSemaphore uploaded = job.gpu.semaphore(false);
    job.gpu.submit(job.gpu.transfer, job.upload(true), {}, {uploaded});
    job.gpu.wait(job.gpu.submit(job.gpu.compute, job.compute(true),
                                {uploaded, 0, is_wrong ? transfer_read.stage : shader_read.stage}));
    expect(job.out.words, 2);
}

// On a real device with one queue, the same program would wait for ever.
CASE(wait_before_signal, "hazard") {
    Handover job{VK_API_VERSION_1_3, true};
    Rig& gpu = job.gpu;
    VkSemaphore timeline = gpu.semaphore(true);
    const auto upload = [&] { gpu.submit(gpu.transfer, job.upload(false), {}, {timeline, 2}); };
    if (is_wrong || gpu.compute.handle == gpu.transfer.handle) {
        const VkSemaphoreSignalInfo early{VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO, nullptr,
                                          timeline, 1};
        VKW_CHECK(vkSignalSemaphore(gpu.device, &early));
        upload();
        gpu.wait(gpu.submit(gpu.compute, job.compute(false), {timeline, is_wrong ? 1U : 2U}));
        return;
    }
    VkFence done = gpu.submit(gpu.compute, job.compute(false), {timeline, 2});
    upload();
    gpu.wait(done);
    expect(job.out.words, 2);
}

CASE(signal_from_another_thread, "read-before-wait") {
    Rig gpu{{VK_API_VERSION_1_2}};
    const Buffer both = gpu.numbers(100);
    VkSemaphore timeline = gpu.semaphore(true);
    gpu.submit(gpu.compute, gpu.twice_for_the_host(both, both), {timeline, 1}, {timeline, 2});
    const std::jthread signaller{[&] {
        const VkSemaphoreSignalInfo go{VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO, nullptr, timeline,
                                       1};
        vkSignalSemaphore(gpu.device, &go);
    }};
    const uint64_t value = is_wrong ? 1 : 2;
    const VkSemaphoreWaitInfo wait{
        VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO, nullptr, 0, 1, &timeline, &value};
    VKW_CHECK(vkWaitSemaphores(gpu.device, &wait, UINT64_MAX));
    expect(both.words, 2);
}

CASE(waits_for_the_other_queue, "read-before-wait") {
    Rig gpu;
    const Buffer both = gpu.numbers(100);
    gpu.submit(gpu.twice_for_the_host(both, both));
    VKW_CHECK(vkQueueWaitIdle((is_wrong ? gpu.transfer : gpu.compute).handle));
    expect(both.words, 2);
}

} // namespace
} // namespace rig
