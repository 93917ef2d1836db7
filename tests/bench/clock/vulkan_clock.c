/* The frame clock's half for an engine that draws with Vulkan. SDL2's offscreen driver makes no Vulkan surface, so this
 * stands in for the surface and its swap chain with plain images, and stamps every frame that is presented. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for RTLD_NEXT */
#include "stamp.h"

#include <SDL2/SDL.h>
#include <SDL2/SDL_vulkan.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan.h>

enum { CHAIN_LENGTH = 3 };

typedef struct {
    VkImage image;
    VkDeviceMemory memory;
    VkFence drawn;
} Link;

/* An interposed function is handed no state. */
static struct {
    SDL_Window *window;
    clockid_t main_thread;
    VkPhysicalDevice chip;
    VkDevice device;
    VkQueue queue;
    Link chain[CHAIN_LENGTH];
    uint32_t next;
    VkFence last_frame;
    double waiting;
} state; /* NOLINT(cppcoreguidelines-avoid-non-const-global-variables) */

static void require(VkResult result)
{
    if (result == VK_SUCCESS)
        return;
    fprintf(stderr, "The frame clock met Vulkan's error %d\n", (int)result);
    abort();
}

/* Answers with a list as Vulkan does: a call with no room asks for the length. */
static VkResult give_list(uint32_t *count, void *room, const void *items, uint32_t length, size_t item_size)
{
    *count = length;
    if (room)
        memcpy(room, items, length * item_size);
    return VK_SUCCESS;
}

static VkResult surface_support(VkPhysicalDevice chip, uint32_t family, VkSurfaceKHR surface, VkBool32 *supported)
{
    state.chip = chip;
    *supported = family == 0; /* the one whose queue the chain uses */
    return VK_SUCCESS;
}

static VkResult surface_capabilities(VkPhysicalDevice chip, VkSurfaceKHR surface, VkSurfaceCapabilitiesKHR *found)
{
    int width, height;
    SDL_GetWindowSize(state.window, &width, &height);
    const VkExtent2D size = {(uint32_t)width, (uint32_t)height};
    *found = (VkSurfaceCapabilitiesKHR){
        .minImageCount = CHAIN_LENGTH,
        .maxImageCount = CHAIN_LENGTH,
        .currentExtent = size,
        .minImageExtent = size,
        .maxImageExtent = size,
        .maxImageArrayLayers = 1,
        .supportedCompositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
    };
    return VK_SUCCESS;
}

static VkResult surface_capabilities_2(VkPhysicalDevice chip, const VkPhysicalDeviceSurfaceInfo2KHR *info,
                                       VkSurfaceCapabilities2KHR *found)
{
    return surface_capabilities(chip, info->surface, &found->surfaceCapabilities);
}

static VkResult surface_formats(VkPhysicalDevice chip, VkSurfaceKHR surface, uint32_t *count, VkSurfaceFormatKHR *room)
{
    const VkSurfaceFormatKHR format = {VK_FORMAT_B8G8R8A8_UNORM, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR};
    return give_list(count, room, &format, 1, sizeof format);
}

static VkResult present_modes(VkPhysicalDevice chip, VkSurfaceKHR surface, uint32_t *count, VkPresentModeKHR *room)
{
    const VkPresentModeKHR mode = VK_PRESENT_MODE_IMMEDIATE_KHR;
    return give_list(count, room, &mode, 1, sizeof mode);
}

static uint32_t memory_on_chip(uint32_t allowed_types)
{
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(state.chip, &memory);
    for (uint32_t type = 0; type < memory.memoryTypeCount; type++)
        if (allowed_types >> type & 1 && memory.memoryTypes[type].propertyFlags & VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT)
            return type;
    require(VK_ERROR_OUT_OF_DEVICE_MEMORY);
    return 0;
}

static Link make_link(const VkSwapchainCreateInfoKHR *wanted)
{
    Link link;
    const VkImageCreateInfo image = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = wanted->imageFormat,
        .extent = {wanted->imageExtent.width, wanted->imageExtent.height, 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .tiling = VK_IMAGE_TILING_OPTIMAL,
        .usage = wanted->imageUsage,
    };
    require(vkCreateImage(state.device, &image, NULL, &link.image));

    VkMemoryRequirements needed;
    vkGetImageMemoryRequirements(state.device, link.image, &needed);
    const VkMemoryAllocateInfo memory = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .allocationSize = needed.size,
        .memoryTypeIndex = memory_on_chip(needed.memoryTypeBits),
    };
    require(vkAllocateMemory(state.device, &memory, NULL, &link.memory));
    require(vkBindImageMemory(state.device, link.image, link.memory, 0));

    const VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    require(vkCreateFence(state.device, &fence, NULL, &link.drawn));
    return link;
}

static VkResult create_chain(VkDevice device, const VkSwapchainCreateInfoKHR *wanted,
                             const VkAllocationCallbacks *allocator, VkSwapchainKHR *chain)
{
    VkPhysicalDeviceProperties chip;
    vkGetPhysicalDeviceProperties(state.chip, &chip);
    printf("@surface %ux%u on %s\n", wanted->imageExtent.width, wanted->imageExtent.height, chip.deviceName);
    state.device = device;
    vkGetDeviceQueue(device, 0, 0, &state.queue);
    for (int i = 0; i < CHAIN_LENGTH; i++)
        state.chain[i] = make_link(wanted);
    *chain = (VkSwapchainKHR)state.chain;
    return VK_SUCCESS;
}

static void destroy_chain(VkDevice device, VkSwapchainKHR chain, const VkAllocationCallbacks *allocator)
{
    require(vkDeviceWaitIdle(device));
    for (int i = 0; chain && i < CHAIN_LENGTH; i++) {
        vkDestroyFence(device, state.chain[i].drawn, NULL);
        vkDestroyImage(device, state.chain[i].image, NULL);
        vkFreeMemory(device, state.chain[i].memory, NULL);
    }
    state.last_frame = VK_NULL_HANDLE;
}

static VkResult chain_images(VkDevice device, VkSwapchainKHR chain, uint32_t *count, VkImage *room)
{
    *count = CHAIN_LENGTH;
    for (int i = 0; room && i < CHAIN_LENGTH; i++)
        room[i] = state.chain[i].image;
    return VK_SUCCESS;
}

/* The next image is always free, since at most two frames are in flight. */
static VkResult acquire_image(VkDevice device, VkSwapchainKHR chain, uint64_t timeout, VkSemaphore semaphore,
                              VkFence fence, uint32_t *index)
{
    *index = state.next;
    state.next = (state.next + 1) % CHAIN_LENGTH;
    const VkSubmitInfo signal = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .signalSemaphoreCount = semaphore ? 1 : 0,
        .pSignalSemaphores = &semaphore,
    };
    return vkQueueSubmit(state.queue, 1, &signal, fence);
}

/* As with OpenGL, each frame waits for the one before it to be drawn. */
static VkResult present(VkQueue queue, const VkPresentInfoKHR *frame)
{
    require(frame->waitSemaphoreCount <= 1 ? VK_SUCCESS : VK_ERROR_TOO_MANY_OBJECTS);
    const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    const VkSubmitInfo finish = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .waitSemaphoreCount = frame->waitSemaphoreCount,
        .pWaitSemaphores = frame->pWaitSemaphores,
        .pWaitDstStageMask = &stage,
    };
    VkFence this_frame = state.chain[frame->pImageIndices[0]].drawn;
    require(vkQueueSubmit(queue, 1, &finish, this_frame));
    if (state.last_frame) {
        const double before = seconds_on(CLOCK_THREAD_CPUTIME_ID);
        require(vkWaitForFences(state.device, 1, &state.last_frame, VK_TRUE, UINT64_MAX));
        state.waiting += seconds_on(CLOCK_THREAD_CPUTIME_ID) - before;
        require(vkResetFences(state.device, 1, &state.last_frame));
    }
    state.last_frame = this_frame;
    stamp_frame(state.main_thread, state.waiting);
    return VK_SUCCESS;
}

static PFN_vkVoidFunction find_for_device(VkDevice device, const char *name);

static PFN_vkVoidFunction own_function(const char *name, PFN_vkVoidFunction otherwise)
{
    static const struct {
        const char *name;
        PFN_vkVoidFunction function;
    } own[] = {
        {"vkAcquireNextImageKHR", (PFN_vkVoidFunction)acquire_image},
        {"vkCreateSwapchainKHR", (PFN_vkVoidFunction)create_chain},
        {"vkDestroySwapchainKHR", (PFN_vkVoidFunction)destroy_chain},
        {"vkGetDeviceProcAddr", (PFN_vkVoidFunction)find_for_device},
        {"vkGetPhysicalDeviceSurfaceCapabilities2KHR", (PFN_vkVoidFunction)surface_capabilities_2},
        {"vkGetPhysicalDeviceSurfaceCapabilitiesKHR", (PFN_vkVoidFunction)surface_capabilities},
        {"vkGetPhysicalDeviceSurfaceFormatsKHR", (PFN_vkVoidFunction)surface_formats},
        {"vkGetPhysicalDeviceSurfacePresentModesKHR", (PFN_vkVoidFunction)present_modes},
        {"vkGetPhysicalDeviceSurfaceSupportKHR", (PFN_vkVoidFunction)surface_support},
        {"vkGetSwapchainImagesKHR", (PFN_vkVoidFunction)chain_images},
        {"vkQueuePresentKHR", (PFN_vkVoidFunction)present},
    };
    for (size_t i = 0; i < SDL_arraysize(own); i++)
        if (strcmp(name, own[i].name) == 0)
            return own[i].function;
    return otherwise;
}

static PFN_vkVoidFunction find_for_device(VkDevice device, const char *name)
{
    return own_function(name, vkGetDeviceProcAddr(device, name));
}

static PFN_vkVoidFunction find_for_instance(VkInstance instance, const char *name)
{
    return own_function(name, vkGetInstanceProcAddr(instance, name));
}

void *SDL_Vulkan_GetVkGetInstanceProcAddr(void)
{
    const PFN_vkGetInstanceProcAddr function = find_for_instance;
    void *address;
    memcpy(&address, &function, sizeof address);
    return address;
}

SDL_Window *SDL_CreateWindow(const char *title, int x, int y, int w, int h, Uint32 flags)
{
    SDL_Window *(*create)(const char *, int, int, int, int, Uint32);
    void *address = dlsym(RTLD_NEXT, "SDL_CreateWindow");
    memcpy(&create, &address, sizeof create);
    pthread_getcpuclockid(pthread_self(), &state.main_thread);
    state.window = create(title, x, y, w, h, flags & ~(Uint32)SDL_WINDOW_VULKAN);
    return state.window;
}

int SDL_Vulkan_LoadLibrary(const char *path)
{
    return 0;
}

SDL_bool SDL_Vulkan_GetInstanceExtensions(SDL_Window *window, unsigned *pCount, const char **pNames)
{
    *pCount = 1;
    if (pNames)
        pNames[0] = VK_KHR_SURFACE_EXTENSION_NAME;
    return SDL_TRUE;
}

SDL_bool SDL_Vulkan_CreateSurface(SDL_Window *window, VkInstance instance, VkSurfaceKHR *surface)
{
    *surface = (VkSurfaceKHR)window;
    return SDL_TRUE;
}

void SDL_Vulkan_GetDrawableSize(SDL_Window *window, int *w, int *h)
{
    SDL_GetWindowSize(window, w, h);
}
