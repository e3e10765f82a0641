// The device is opened before the file is read, and the module is made before the layouts.

#include "plain.h"

int main(int argc, char** argv) {
    require(argc == 2, "a shader");
    const Gpu gpu = open_gpu(VK_API_VERSION_1_0, NULL);
    const VkShaderModuleCreateInfo source = read_shader(argv[1]);
    destroy_pipeline(&gpu, make_pipeline(&gpu, source));
    close_gpu(&gpu);
    printf("words: %zu\n", source.codeSize / 4);
    return 0;
}
