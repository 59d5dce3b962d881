#include "resources/formats/image-file.h"

#include "resources/core/files.h"
#include "resources/formats/extensions.h"

#include <stb_image.h>
#include <stb_image_write.h>
#include <string.h>

#define OFFERED "PNG, JPEG, TGA, BMP, PSD or Radiance HDR"

typedef enum { KIND_PNG, KIND_JPEG, KIND_BMP, KIND_PSD, KIND_HDR, KIND_TGA } Kind;

static const struct {
    const char *name;
    const char *signature;
    int most_pixels_per_byte; /* That its compression can reach; 0 for no bound. */
    const char *advice;       /* For a file that the decoder does not take. */
} kinds[] = {
    [KIND_PNG] = {"PNG", "\x89PNG", 8 * 1032, "export it again"},
    [KIND_JPEG] = {"JPEG", "\xff\xd8", 0, "export it again, with 8 bits a channel"},
    [KIND_BMP] = {"BMP", "BM", 8, "export it again, without compression"},
    [KIND_PSD] = {"PSD", "8BPS", 64, "save it again in RGB mode, with 8 or 16 bits a channel"},
    [KIND_HDR] = {"Radiance HDR", "#?R", 16, "export it again as RGBE, with its top row first"},
    [KIND_TGA] = {"TGA", "", 64, "export it again"}, /* It has no signature, so it comes last. */
};

static const struct {
    const char *name;
    const char *signature;
} unsupported[] = {
    {"DDS", "DDS "},  {"KTX", "\xabKTX"},     {"GIF", "GIF8"}, {"TIFF", "II*"}, {"TIFF", "MM"},
    {"WebP", "RIFF"}, {"OpenEXR", "v/1\x01"}, {"PNM", "P5"},   {"PNM", "P6"},
};

enum { TGA_HEADER_SIZE = 18, TGA_DESCRIPTOR = 17, TGA_ALPHA_BITS = 0x0f, TGA_RIGHT_TO_LEFT = 0x10 };

typedef struct {
    const char *path;
    const uint8_t *data;
    size_t size;
    Kind kind;
    size_t position;
    const char *read_ahead; /* The decoder's own buffer, which it need not get full. */
    bool cut_off;
    GessoDiagnostics *problems;
} ImageFile;

const char *const *gesso_image_get_extensions(void)
{
    static const char *const extensions[] = {"png", "jpg", "jpeg", "tga", "bmp", "psd", "hdr", NULL};
    return extensions;
}

bool gesso_path_is_image(const char *path)
{
    return gesso_path_has_any_extension(path, gesso_image_get_extensions());
}

static bool begins_with(const ImageFile *file, const char *signature)
{
    return file->size >= strlen(signature) && memcmp(file->data, signature, strlen(signature)) == 0;
}

static bool could_be_tga(const ImageFile *file)
{
    const uint8_t compressed = 8;
    if (file->size < 3 || file->data[1] > 1)
        return false;
    const int type = file->data[2] & ~compressed;
    return type >= 1 && type <= 3;
}

static bool identify(ImageFile *file)
{
    const GessoPlace place = GESSO_IN_FILE(file->path);
    if (file->size == 0) {
        gesso_diagnostics_error(file->problems, place, "this image file is empty; export it again");
        return false;
    }
    while (!begins_with(file, kinds[file->kind].signature))
        file->kind++;
    if (file->kind != KIND_TGA || could_be_tga(file))
        return true;
    for (size_t i = 0; i < G_N_ELEMENTS(unsupported); i++) {
        if (begins_with(file, unsupported[i].signature)) {
            gesso_diagnostics_error(file->problems, place, "%s images are not supported; save it as " OFFERED,
                                    unsupported[i].name);
            return false;
        }
    }
    if (begins_with(file, "version https://git-lfs"))
        gesso_diagnostics_error(file->problems, place, "this is a Git LFS pointer, not the image; run 'git lfs pull'");
    else
        gesso_diagnostics_error(file->problems, place, "this is not a " OFFERED " image");
    return false;
}

static bool lacks_jpeg_end(const ImageFile *file)
{
    return file->kind == KIND_JPEG && memcmp(file->data + file->size - 2, "\xff\xd9", 2) != 0;
}

static bool refuse(const ImageFile *file)
{
    const GessoPlace place = GESSO_IN_FILE(file->path);
    const char *name = kinds[file->kind].name;
    if (file->cut_off || lacks_jpeg_end(file))
        gesso_diagnostics_error(file->problems, place, "this %s image is cut off; copy or export it again", name);
    else
        gesso_diagnostics_error(file->problems, place, "this %s image is damaged or of an unsupported kind; %s", name,
                                kinds[file->kind].advice);
    return false;
}

/* Past the end, stb_image reads zeros and carries on: it then takes most formats as whole and never finishes an HDR
 * file. Ones end every one of its loops. */
static int read_bytes(void *user, char *out, int wanted)
{
    ImageFile *file = user;
    if (!file->read_ahead)
        file->read_ahead = out;
    const int found = (int)MIN((size_t)wanted, file->size - file->position);
    memcpy(out, file->data + file->position, found);
    file->position += found;
    if (found == wanted || (found > 0 && out == file->read_ahead))
        return found;
    file->cut_off = true;
    memset(out + found, 1, wanted - found);
    return wanted;
}

static void skip_bytes(void *user, int count)
{
    ImageFile *file = user;
    file->position += MIN((size_t)MAX(count, 0), file->size - file->position);
}

static int is_at_end(void *user)
{
    const ImageFile *file = user;
    return file->position == file->size;
}

static const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, is_at_end};

static bool read_size(const ImageFile *file, gint64 *width, gint64 *height)
{
    /* stb_image will not tell the size of a PNG that is too large for it. */
    enum { PNG_CHUNK_NAME = 12, PNG_SIZE = 16 };
    uint32_t sides[2];
    if (file->kind == KIND_PNG && file->size >= PNG_SIZE + sizeof sides &&
        memcmp(file->data + PNG_CHUNK_NAME, "IHDR", 4) == 0) {
        memcpy(sides, file->data + PNG_SIZE, sizeof sides);
        *width = GUINT32_FROM_BE(sides[0]);
        *height = GUINT32_FROM_BE(sides[1]);
        return true;
    }
    int columns = 0;
    int rows = 0;
    const bool known = stbi_info_from_memory(file->data, (int)file->size, &columns, &rows, NULL);
    *width = columns;
    *height = ABS((gint64)rows); /* A BMP with its top row first has a negative height. */
    return known;
}

static bool check_size(ImageFile *file)
{
    const size_t longest_header = 128;
    gint64 width = 0;
    gint64 height = 0;
    if (!read_size(file, &width, &height) || width < 1 || height < 1) {
        file->cut_off = file->size < longest_header;
        return refuse(file);
    }
    const GessoPlace place = GESSO_IN_FILE(file->path);
    if (MAX(width, height) > GESSO_MAX_IMAGE_SIDE) {
        gesso_diagnostics_error(file->problems, place,
                                "this image is %" G_GINT64_FORMAT " by %" G_GINT64_FORMAT
                                " pixels, past the limit of %d a side; scale it down",
                                width, height, GESSO_MAX_IMAGE_SIDE);
        return false;
    }
    if (file->kind == KIND_HDR && width * height > GESSO_MAX_HDR_PIXELS) {
        gesso_diagnostics_error(file->problems, place,
                                "this HDR image is %d by %d pixels, past the limit of %d megapixels; scale it down",
                                (int)width, (int)height, GESSO_MAX_HDR_PIXELS >> 20);
        return false;
    }
    const gint64 density = kinds[file->kind].most_pixels_per_byte;
    file->cut_off = density > 0 && width * height > density * (gint64)file->size;
    return !file->cut_off || refuse(file);
}

static GessoImage *decode_floats(ImageFile *file)
{
    int width = 0;
    int height = 0;
    float *values = stbi_loadf_from_callbacks(&callbacks, file, &width, &height, NULL, 3);
    GessoImage *image = values && !file->cut_off ? gesso_image_new(width, height, 1, 1, GESSO_PIXELS_RGBA16F) : NULL;
    for (size_t i = 0; image && i < (size_t)width * height; i++) {
        uint16_t *pixel = (uint16_t *)image->pixels + i * 4;
        for (int channel = 0; channel < 4; channel++)
            pixel[channel] = gesso_half_from_float(channel < 3 ? values[i * 3 + channel] : 1);
    }
    stbi_image_free(values);
    return image;
}

static GessoImage *decode_bytes(ImageFile *file)
{
    int width = 0;
    int height = 0;
    int channels = 0;
    uint8_t *values = stbi_load_from_callbacks(&callbacks, file, &width, &height, &channels, 4);
    GessoImage *image = values && !file->cut_off ? gesso_image_new(width, height, 1, 1, GESSO_PIXELS_RGBA8) : NULL;
    if (image)
        memcpy(image->pixels, values, image->size);
    stbi_image_free(values);
    return image;
}

static void mirror_rows(GessoImage *image)
{
    for (size_t y = 0; y < (size_t)image->height; y++) {
        uint32_t *row = (uint32_t *)image->pixels + y * image->width;
        for (int left = 0, right = image->width - 1; left < right; left++, right--) {
            const uint32_t kept = row[left];
            row[left] = row[right];
            row[right] = kept;
        }
    }
}

static void fill_unused_alpha(GessoImage *image)
{
    for (size_t i = 3; i < image->size; i += 4) {
        if (image->pixels[i] != 0)
            return;
    }
    for (size_t i = 3; i < image->size; i += 4)
        image->pixels[i] = 255;
}

/* The parts of a TGA's header that stb_image passes over. */
static void apply_tga_descriptor(GessoImage *image, uint8_t descriptor)
{
    if (descriptor & TGA_RIGHT_TO_LEFT)
        mirror_rows(image);
    if ((descriptor & TGA_ALPHA_BITS) == 0)
        fill_unused_alpha(image);
}

GessoImage *gesso_image_load(const char *path, GessoDiagnostics *problems)
{
    g_autoptr(GBytes) bytes = gesso_file_read(path, GESSO_MAX_IMAGE_FILE_BYTES, (GessoPlace){0}, problems);
    return bytes ? gesso_image_decode(bytes, path, problems) : NULL;
}

GessoImage *gesso_image_decode(GBytes *bytes, const char *path, GessoDiagnostics *problems)
{
    ImageFile file = {.path = path, .problems = problems};
    file.data = g_bytes_get_data(bytes, &file.size);
    if (!identify(&file) || !check_size(&file))
        return NULL;
    GessoImage *image = file.kind == KIND_HDR ? decode_floats(&file) : decode_bytes(&file);
    if (!image)
        refuse(&file);
    else if (file.kind == KIND_TGA && file.size >= TGA_HEADER_SIZE)
        apply_tga_descriptor(image, file.data[TGA_DESCRIPTOR]);
    return image;
}

static void append_bytes(void *out, void *data, int size)
{
    g_byte_array_append(out, data, size);
}

bool gesso_image_save_png(const GessoImage *image, const char *path, GessoDiagnostics *problems)
{
    g_return_val_if_fail(image->format == GESSO_PIXELS_RGBA8, false);
    g_autoptr(GByteArray) png = g_byte_array_new();
    if (!stbi_write_png_to_func(append_bytes, png, image->width, image->height, 4, image->pixels, 0)) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "there is not enough memory to write this picture");
        return false;
    }
    return gesso_file_write(path, png->data, png->len, problems);
}
