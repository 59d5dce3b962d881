#include "panels/model/tool.h"

#include "panels/model/commands.h"
#include "panels/model/model-page.h"
#include "resources/core/paths.h"
#include "resources/formats/model-kinds.h"

static void warm_up(const GessoServices *services)
{
    gesso_model_commands_fill();
}

static bool opens(const GessoServices *services, const char *path)
{
    return gesso_model_page_can_show(path) || gesso_file_begins_as_model(path);
}

static GessoPage *open_page(const GessoServices *services, const char *path, GessoPage *opener,
                            GessoDiagnostics *problems)
{
    GessoPage *page = gesso_model_page_new(services, path);
    if (GESSO_IS_MODEL_PAGE(opener))
        gesso_model_page_look_like(GESSO_MODEL_PAGE(page), GESSO_MODEL_PAGE(opener));
    return page;
}

static const GessoStarter *list_starters(void)
{
    static const GessoStarter starters[] = {
        {"robot", "Robot", "An animated actor, in a folder of props to step through", "thumbnails/robot.png", true},
        {0},
    };
    return starters;
}

static GessoPage *start(const GessoServices *services, const char *starter, GessoDiagnostics *problems)
{
    g_autofree char *path = gesso_path_in_examples("models/robot.actor.xml");
    return gesso_model_page_new(services, path);
}

static const GessoToolPanel panels[] = {
    {"properties", "Properties", "The material of a chunk, and the settings of an actor, appear here."},
    {"nodes", "Nodes", "The nodes of a model appear here."},
    {"chunks", "Chunks", "The chunks of a model appear here."},
    {"textures", "Textures", "The textures of a model appear here."},
    {"folder", "Folder", "The models in a folder, with their faults, appear here."},
    {0},
};

const GessoTool gesso_model_tool = {
    .id = "model",
    .product = "Model",
    .name = "Models and actors",
    .suffixes =
        (const char *const[]){"gltf", "glb", "fbx", "obj", "dae", "ply", "stl", "3ds", "bin", "actor.xml", NULL},
    .commands = gesso_model_commands,
    .panels = panels,
    .get_page_type = gesso_model_page_get_type,
    .list_starters = list_starters,
    .start = start,
    .warm_up = warm_up,
    .opens = opens,
    .open = open_page,
};
