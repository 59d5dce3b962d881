/* The UV layout: a sheet that stands in the model's place and faces the camera, so it pans and zooms with it. */
#include "runtime/animation/matrices.h"
#include "runtime/models/staging-private.h"

#define SHEET_SIDE 2.3f /* In radii of the model: it just fits the default view. */

static const float upright_tint[4] = {0.3f, 0.6f, 1, 0.28f};
static const float mirrored_tint[4] = {1, 0.3f, 0.25f, 0.28f};
static const float picked_tint[4] = {1, 0.75f, 0.2f, 0.4f};
static const float picture_tint[4] = {0.55f, 0.55f, 0.55f, 1};
static const float blank_tint[4] = {0.06f, 0.06f, 0.065f, 1};

typedef struct {
    GessoStagingJob *job;
    GessoStream stream;
    float middle_uv[2], scale;
} Sheet;

typedef enum { LEFT_OUT, SHOWN, PICKED } Mark;

/* For each chunk. One that is placed many times is laid out once. */
static Mark *mark_chunks(const Sheet *sheet)
{
    const GessoModel *model = sheet->job->staging->model;
    const bool *picked = sheet->job->options->picked;
    Mark *marks = g_new0(Mark, model->chunks->len);
    for (int part = 0; part < (int)model->parts->len; part++) {
        const int chunk = gesso_model_get_part(model, part)->chunk;
        if (gesso_staging_job_shows(sheet->job, part) &&
            gesso_model_get_chunk(model, chunk)->mesh->streams[sheet->stream])
            marks[chunk] = picked && picked[part] ? PICKED : MAX(marks[chunk], SHOWN);
    }
    return marks;
}

/* It holds the unit square and every UV that is shown. */
static void fit_sheet(Sheet *sheet, const Mark *marks)
{
    const GessoModel *model = sheet->job->staging->model;
    float least[2] = {0, 0};
    float most[2] = {1, 1};
    for (guint chunk = 0; chunk < model->chunks->len; chunk++) {
        const GessoMesh *mesh = gesso_model_get_chunk(model, chunk)->mesh;
        for (size_t i = 0; marks[chunk] != LEFT_OUT && i < 2 * (size_t)mesh->vertex_count; i++) {
            least[i % 2] = MIN(least[i % 2], mesh->streams[sheet->stream][i]);
            most[i % 2] = MAX(most[i % 2], mesh->streams[sheet->stream][i]);
        }
    }
    for (int axis = 0; axis < 2; axis++)
        sheet->middle_uv[axis] = least[axis] / 2 + most[axis] / 2;
    sheet->scale = SHEET_SIDE * sheet->job->scene->focus.radius / fmaxf(most[0] - least[0], most[1] - least[1]);
}

/* The image that the marked chunks share, if they lay it on by these UVs as they are. */
static GessoImage *find_picture(const Sheet *sheet, const Mark *marks, Mark mark)
{
    const GessoModelMap plain = gesso_model_material_get_plain().maps[GESSO_MAP_COLOUR];
    GessoImage *picture = NULL;
    for (int chunk = 0; chunk < (int)sheet->job->staging->model->chunks->len; chunk++) {
        if (marks[chunk] != mark)
            continue;
        GessoModelMap map;
        GessoImage *image = gesso_staging_job_find_main_image(sheet->job, chunk, &map);
        bool fits = image && (!picture || image == picture) && map.uv_set == sheet->job->view->uv_set;
        for (size_t i = 0; i < G_N_ELEMENTS(map.transform); i++)
            fits = fits && map.transform[i] == plain.transform[i];
        if (!fits)
            return NULL;
        picture = image;
    }
    return picture;
}

static GessoMaterial *new_material(const Sheet *sheet, const char *technique, const float tint[4])
{
    const GessoStockEffect stock = {.name = "layout", .technique = technique, .format = GESSO_HAS_UV | GESSO_HAS_UV2};
    GessoMaterial *material = gesso_stock_material_new(sheet->job, &stock);
    if (!material)
        return NULL;
    gesso_stock_material_set(material, "Middle", sheet->job->scene->focus.centre, 3);
    gesso_stock_material_set(material, "MiddleUV", sheet->middle_uv, 2);
    gesso_stock_material_set_one(material, "Scale", sheet->scale);
    gesso_stock_material_set(material, "Tint", tint, 4);
    gesso_stock_material_set(material, "MirroredTint", mirrored_tint, 4);
    return material;
}

static void add_mesh(const Sheet *sheet, GessoMesh *mesh, GessoMaterial *material)
{
    GessoDrawItem item = {.mesh = mesh, .material = material, .layer = GESSO_LAYER_ABOVE};
    gesso_matrix_reset(item.world);
    gesso_scene_add_item(sheet->job->scene, &item);
}

static void add_square(const Sheet *sheet, const Mark *marks)
{
    GessoImage *picture = find_picture(sheet, marks, PICKED);
    picture = picture ? picture : find_picture(sheet, marks, SHOWN);
    g_autoptr(GessoMaterial) material = new_material(sheet, "Square", picture ? picture_tint : blank_tint);
    if (!material)
        return;
    gesso_stock_material_set_image(material, "Picture", picture);
    add_mesh(sheet, gesso_staging_get_quad(sheet->job->staging), material);
}

static void add_islands(const Sheet *sheet, const Mark *marks, Mark mark)
{
    const GessoModel *model = sheet->job->staging->model;
    g_autoptr(GessoMaterial) material = new_material(sheet, "Islands", mark == PICKED ? picked_tint : upright_tint);
    if (!material)
        return;
    gesso_stock_material_set_one(material, "SecondSet", sheet->stream == GESSO_STREAM_UV2);
    for (guint chunk = 0; chunk < model->chunks->len; chunk++)
        if (marks[chunk] == mark)
            add_mesh(sheet, gesso_model_get_chunk(model, chunk)->mesh, material);
}

void gesso_staging_job_add_layout(GessoStagingJob *job)
{
    job->scene->focus = gesso_staging_job_measure_rest(job);
    job->scene->has_focus = true;
    job->scene->focus = gesso_scene_get_bounds(job->scene); /* Which is never a point. */
    job->scene->grid = job->scene->ground = false;

    Sheet sheet = {.job = job, .stream = job->view->uv_set == 1 ? GESSO_STREAM_UV2 : GESSO_STREAM_UV};
    g_autofree Mark *marks = mark_chunks(&sheet);
    fit_sheet(&sheet, marks);
    add_square(&sheet, marks);
    add_islands(&sheet, marks, SHOWN);
    add_islands(&sheet, marks, PICKED);
}
