#include "panels/texture/tool.h"

#include "panels/texture/session/edits.h"
#include "panels/texture/texture-page.h"
#include "panels/widgets/folder-stepper.h"
#include "resources/core/paths.h"
#include "resources/formats/image-file.h"

static const GessoCommand commands[] = {
    GESSO_STEPPER_COMMANDS,
    GESSO_ITEM("export-texture", "Export Texture…", "File", 0, "<Control>e"),
    GESSO_ITEM("flip-green", "Flip Green", "Edit", 0, "<Control>i"),
    GESSO_ITEM("pack-channels", "Pack Channels", "Edit", 0, "<Control>p"),

    GESSO_ITEM("frame", "Fit", "Texture", 0, "f"),
    GESSO_ITEM("actual-size", "Actual Size", "Texture", 0, "1"),
    GESSO_ITEM("zoom-in", "Zoom In", "Texture", 0, "plus"),
    GESSO_ITEM("zoom-out", "Zoom Out", "Texture", 0, "minus"),
    GESSO_CHOICE("channels::rgba", "Colour and Alpha", "Texture/Channels", 1, "c"),
    GESSO_CHOICE("channels::rgb", "Colour Only", "Texture/Channels", 1, "<Shift>c"),
    GESSO_CHOICE("channels::red", "Red", "Texture/Channels", 1, "r"),
    GESSO_CHOICE("channels::green", "Green", "Texture/Channels", 1, "g"),
    GESSO_CHOICE("channels::blue", "Blue", "Texture/Channels", 1, "b"),
    GESSO_CHOICE("channels::alpha", "Alpha", "Texture/Channels", 1, "a"),
    GESSO_CHOICE("backdrop::checkerboard", "Checkerboard", "Texture/Behind Alpha", 1, NULL),
    GESSO_CHOICE("backdrop::black", "Black", "Texture/Behind Alpha", 1, NULL),
    GESSO_CHOICE("backdrop::white", "White", "Texture/Behind Alpha", 1, NULL),
    GESSO_ITEM("next-mip", "Smaller Mip", "Texture/Mip, Face and Slice", 1, "m"),
    GESSO_ITEM("previous-mip", "Larger Mip", "Texture/Mip, Face and Slice", 1, "<Shift>m"),
    GESSO_ITEM("next-plane", "Next Face, Layer or Slice", "Texture/Mip, Face and Slice", 1, "period"),
    GESSO_ITEM("previous-plane", "Previous Face, Layer or Slice", "Texture/Mip, Face and Slice", 1, "comma"),
    GESSO_ITEM("brighter", "Raise Exposure", "Texture", 2, "e"),
    GESSO_ITEM("darker", "Lower Exposure", "Texture", 2, "<Shift>e"),
    GESSO_ITEM("fit-range", "Fit Range to Values", "Texture", 2, "h"),
    GESSO_ITEM("reset-range", "Reset Range and Exposure", "Texture", 2, "<Shift>h"),
    GESSO_TOGGLE("tile", "Tile", "Texture", 3, "t"),
    GESSO_TOGGLE("texel-grid", "Show Texel Grid", "Texture", 3, "<Shift>g"),
    GESSO_TOGGLE("lit", "Light as Normals", "Texture", 3, "n"),
    GESSO_TOGGLE("mark-nan", "Mark NaN and Infinity", "Texture", 3, NULL),
    GESSO_ITEM("next-nan", "Go to Next NaN", "Texture", 3, "F8"),

    GESSO_ITEM("compare-compressed", "Compare with Its Compressed Form", "Compare", 0, "k"),
    GESSO_ITEM("choose-compared-file", "Compare with a File…", "Compare", 0, "<Shift>k"),
    GESSO_CHOICE("compare::nothing", "Do Not Compare", "Compare", 0, NULL),
    GESSO_ITEM("flip-comparison", "Flip Between A and B", "Compare", 1, "x"),
    GESSO_CHOICE("comparison::wipe", "Wipe", "Compare", 1, "w"),
    GESSO_CHOICE("comparison::difference", "Show the Difference", "Compare", 1, "d"),
    GESSO_CHOICE("compression::automatic", "Automatic", "Compare/Compressed Format", 2, NULL),
    GESSO_CHOICE("compression::bc1", "BC1", "Compare/Compressed Format", 2, NULL),
    GESSO_CHOICE("compression::bc3", "BC3", "Compare/Compressed Format", 2, NULL),
    GESSO_CHOICE("compression::bc4", "BC4", "Compare/Compressed Format", 2, NULL),
    GESSO_CHOICE("compression::bc5", "BC5", "Compare/Compressed Format", 2, NULL),
    GESSO_CHOICE("compression::rgba", "RGBA", "Compare/Compressed Format", 2, NULL),

    GESSO_CHOICE("face", NULL, NULL, 0, NULL),
    GESSO_CHOICE("green-points", NULL, NULL, 0, NULL),
    GESSO_CHOICE("texture-use", NULL, NULL, 0, NULL),
    GESSO_SCRIPTED("set-zoom", "d"),
    GESSO_SCRIPTED("set-mip", "d"),
    GESSO_SCRIPTED("set-layer", "d"),
    GESSO_SCRIPTED("set-slice", "d"),
    GESSO_SCRIPTED("set-exposure", "d"),
    GESSO_SCRIPTED("set-black", "d"),
    GESSO_SCRIPTED("set-white", "d"),
    GESSO_SCRIPTED("set-light-angle", "d"),
    GESSO_SCRIPTED("set-light-height", "d"),
    GESSO_SCRIPTED("set-wipe", "d"),
    GESSO_SCRIPTED("set-difference-gain", "d"),
    GESSO_SCRIPTED("set-compared-file", "s"),
    GESSO_SCRIPTED("set-packing", "s"),
    GESSO_SCRIPTED("export-texture-to", "s"),
    {0},
};

static const GessoStarter starters[] = {
    {"texture-normals", "Normal Map", "A texture, lit to show its relief", "thumbnails/texture-normals.png", true},
    {"texture-compression", "Compression", "A texture beside its BC1 form", "thumbnails/texture-compression.png", true},
    {0},
};

static const GessoStarter *list_starters(void)
{
    return starters;
}

static GessoPage *start(const GessoServices *services, const char *id, GessoDiagnostics *problems)
{
    const bool is_lit = g_str_equal(id, starters[0].id);
    g_autofree char *path = gesso_path_in_stock(is_lit ? "textures/bricks-normal.png" : "textures/tiles-colour.png");
    GessoPage *page = gesso_texture_page_open(services, path, problems);
    if (page)
        g_action_group_activate_action(G_ACTION_GROUP(gesso_page_get_actions(page)),
                                       is_lit ? "lit" : "compare-compressed", NULL);
    return page;
}

static bool opens(const GessoServices *services, const char *path)
{
    return gesso_path_is_image(path) || gesso_path_has_suffix(path, GESSO_TEXTURE_EDITS_SUFFIX) ||
           gesso_file_begins_as_image(path);
}

static GessoPage *open_page(const GessoServices *services, const char *path, GessoPage *opener,
                            GessoDiagnostics *problems)
{
    GessoPage *page = gesso_texture_page_open(services, path, problems);
    if (page && GESSO_IS_TEXTURE_PAGE(opener)) { /* A step from a tab with edits. */
        g_autoptr(GVariant) view = g_variant_ref_sink(gesso_page_save_view(opener));
        gesso_page_restore_view(page, view);
    }
    return page;
}

static const GessoToolPanel panels[] = {
    {"properties", "Properties", "The facts and the settings of a texture appear here."},
    {0},
};

const GessoTool gesso_texture_tool = {
    .id = "texture",
    .product = "Texture",
    .name = "Textures",
    .suffixes = (const char *const[]){GESSO_IMAGE_EXTENSIONS, "texture.xml", NULL},
    .commands = commands,
    .panels = panels,
    .get_page_type = gesso_texture_page_get_type,
    .list_starters = list_starters,
    .opens = opens,
    .open = open_page,
    .start = start,
};
