#include "resources/core/paths.h"
#include "resources/formats/image-file.h"
#include "resources/import/particles/parts.h"
#include "resources/xml/xml.h"

#include <glib/gstdio.h>
#include <math.h>
#include <string.h>

enum { MOST_PARTICLES = 1000000, MOST_NAMESAKES = 1000 };

static const double shortest_life = 0.01; /* Starling's. */
static const double one_frame = 1.0 / 60;

/* Where the emitter stood on the designer's screen, and notes that neither engine acts on. */
static const char *const idle_keys[] = {"sourcePositionx", "sourcePositiony", "absolutePosition", "configName"};

void gesso_imported_particles_free(GessoImportedParticles *imported)
{
    g_clear_pointer(&imported->root, gesso_node_free);
    g_clear_pointer(&imported->texture.image, gesso_image_unref);
    g_clear_pointer(&imported->texture.png, g_bytes_unref);
    g_free(imported->texture.stem);
    g_free(imported);
}

char *gesso_import_find_stem(const char *path)
{
    g_autofree char *valid = g_utf8_make_valid(path, -1);
    g_autofree char *name = g_path_get_basename(g_strdelimit(valid, "\\:", '/'));
    char *dot = strrchr(name, '.');
    if (dot)
        *dot = '\0';
    g_strstrip(name);
    return g_strdup(g_ascii_ispunct(*name) || !*name || !gesso_xml_can_hold(name) ? "particle" : name);
}

static double read_capacity(GessoDesign *design)
{
    const double capacity = trunc(gesso_design_get_number(design, "maxParticles"));
    if (capacity < 1 || capacity > MOST_PARTICLES)
        gesso_design_report(design, GESSO_SEVERITY_ERROR, "maxParticles", "this should be from 1 to %d",
                            MOST_PARTICLES);
    return capacity;
}

/* A particle whose life is drawn below 0 dies at birth, so it is as if fewer were born. */
static void import_spawning(GessoDesign *design, GessoNode *emitter)
{
    const double capacity = read_capacity(design);
    const GessoSpread life = gesso_spread_read(design, "particleLifespan", "particleLifespanVariance");
    const double usual = MAX(life.middle, shortest_life);
    if (life.middle < 0 || usual > life.middle + life.reach)
        gesso_design_report(design, GESSO_SEVERITY_WARNING, "particleLifespan", "this is raised to 0.01 seconds");
    const double longest = usual + life.reach;
    const double shortest = MAX(usual - life.reach, 0);
    const double surviving = life.reach > 0 ? (longest - shortest) / (2 * life.reach) : 1;
    const double given_rate = gesso_design_get_number(design, "emissionRate");
    const double duration = gesso_design_has(design, "duration") ? gesso_design_get_number(design, "duration") : -1;
    gesso_node_set_number(emitter, "duration", duration < 0 ? MAX(longest, 1) : MAX(duration, one_frame));
    gesso_node_set(emitter, "loop", duration < 0 ? "true" : "false");
    gesso_node_set_number(emitter, "capacity", capacity);
    /* cocos2d's "relative" and "grouped" both carry particles along with what the system is attached to. */
    if (gesso_design_get_number(design, "positionType") != 0)
        gesso_node_set(emitter, "space", "local");
    gesso_node_set_number(gesso_node_append(emitter, "spawn"), "rate",
                          (given_rate > 0 ? given_rate : capacity / usual) * surviving);
    gesso_node_set_spread(gesso_node_append(emitter, "lifetime"), "seconds",
                          (GessoSpread){(shortest + longest) / 2, (longest - shortest) / 2});
}

static GessoNode *translate(GessoDesign *design, const GessoImage *texture)
{
    GessoNode *root = gesso_node_new("particles");
    gesso_node_set(root, "version", "1");
    gesso_node_set(root, "view", "front");
    GessoNode *emitter = gesso_node_append(root, "emitter");
    g_autofree char *name = gesso_import_find_stem(design->path);
    gesso_node_set(emitter, "name", name);
    gesso_node_set(emitter, "material", GESSO_STOCK_PREFIX "effects/sprite-2d.fx");
    import_spawning(design, emitter);
    gesso_import_appearance(design, emitter, gesso_import_motion(design, emitter), texture);
    for (size_t i = 0; i < G_N_ELEMENTS(idle_keys); i++)
        gesso_design_has(design, idle_keys[i]);
    return root;
}

static GessoImportedParticles *import_design(GessoDesign *design)
{
    if (!gesso_design_has(design, "maxParticles")) {
        gesso_diagnostics_error(design->problems, GESSO_IN_FILE(design->path),
                                "this is no particle emitter: it has no maxParticles");
        return NULL;
    }
    GessoImportedParticles *imported = g_new0(GessoImportedParticles, 1);
    gesso_import_texture(design, &imported->texture);
    imported->root = translate(design, imported->texture.image);
    gesso_design_report_unread_keys(design);
    return imported;
}

GessoImportedParticles *gesso_particles_import(const char *path, GessoDiagnostics *problems)
{
    g_autoptr(GessoDiagnostics) found = gesso_diagnostics_new();
    g_autoptr(GessoDesign) design = gesso_design_read(path, found);
    g_autoptr(GessoImportedParticles) imported = design ? import_design(design) : NULL;
    gesso_diagnostics_append(problems, found);
    return gesso_diagnostics_count_errors(found) == 0 ? g_steal_pointer(&imported) : NULL;
}

static bool is_taken(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS) || g_file_test(path, G_FILE_TEST_IS_SYMLINK);
}

static bool shows_same(const char *path, const GessoImage *image)
{
    g_autoptr(GessoImage) there = gesso_image_load(path, NULL);
    return there && there->width == image->width && there->size == image->size &&
           memcmp(there->pixels, image->pixels, image->size) == 0;
}

/* A name is taken in any letter case, as the folder may be copied to a disk that knows no case. */
static char *choose_texture_path(const GessoImportedTexture *texture, const char *system, GessoDiagnostics *problems)
{
    for (int number = 1; number <= MOST_NAMESAKES; number++) {
        g_autofree char *name = number == 1 ? g_strconcat(texture->stem, ".png", NULL)
                                            : g_strdup_printf("%s-%d.png", texture->stem, number);
        g_autofree char *path = gesso_path_resolve(name, system);
        if (!is_taken(path) || shows_same(path, texture->image))
            return g_steal_pointer(&path);
    }
    gesso_diagnostics_error(problems, GESSO_IN_FILE(system), "no name is free for the texture; choose another folder");
    return NULL;
}

static bool write_texture(const GessoImportedTexture *texture, const char *path, GessoDiagnostics *problems)
{
    if (!texture->png)
        return gesso_image_save_png(texture->image, path, problems);
    return gesso_file_write(path, g_bytes_get_data(texture->png, NULL), g_bytes_get_size(texture->png), problems);
}

/* What is there may be an earlier import that has been tuned since. */
static bool keep_earlier_version(const char *path, const char *text, GessoDiagnostics *problems)
{
    g_autofree char *earlier = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &earlier, &size, NULL) || g_str_equal(earlier, text))
        return true;
    g_autofree char *kept = g_strconcat(path, ".bak", NULL);
    for (int number = 2; is_taken(kept); number++) {
        g_free(kept);
        kept = g_strdup_printf("%s.bak%d", path, number);
    }
    if (!gesso_file_write(kept, earlier, size, problems))
        return false;
    g_autofree char *name = g_filename_display_basename(kept);
    gesso_diagnostics_warning(problems, GESSO_IN_FILE(path), "this held another system, which is kept as %s", name);
    return true;
}

bool gesso_imported_particles_save(GessoImportedParticles *imported, const char *path, char **texture_path,
                                   GessoDiagnostics *problems)
{
    *texture_path = NULL;
    g_autofree char *texture = imported->texture.image ? choose_texture_path(&imported->texture, path, problems) : NULL;
    const bool is_new = texture && !is_taken(texture);
    if (imported->texture.image && (!texture || (is_new && !write_texture(&imported->texture, texture, problems))))
        return false;
    g_autofree char *stored = texture ? gesso_path_to_stored(texture, path) : NULL;
    gesso_node_set(imported->root->children->pdata[0], "texture", stored);
    g_autofree char *text = gesso_xml_format(imported->root, GESSO_ENCODING_UTF8);
    if (keep_earlier_version(path, text, problems) && gesso_file_write(path, text, strlen(text), problems)) {
        *texture_path = g_steal_pointer(&texture);
        return true;
    }
    if (is_new)
        g_unlink(texture);
    return false;
}
