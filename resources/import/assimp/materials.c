#include "resources/import/assimp/scene.h"
#include "resources/import/readers.h"

#include <assimp/GltfMaterial.h>
#include <stdlib.h>
#include <string.h>

/* These three take Assimp's AI_MATKEY macros, which give the key, the kind of texture and its index. */
static const struct aiMaterialProperty *find_property(const struct aiMaterial *source, const char *key, unsigned kind,
                                                      unsigned index)
{
    for (unsigned i = 0; i < source->mNumProperties; i++) {
        const struct aiMaterialProperty *property = source->mProperties[i];
        if (property->mSemantic == kind && property->mIndex == index && g_str_equal(property->mKey.data, key))
            return property;
    }
    return NULL;
}

static const char *get_text(const struct aiMaterial *source, const char *key, unsigned kind, unsigned index)
{
    const struct aiMaterialProperty *property = find_property(source, key, kind, index);
    const bool is_text = property && property->mType == aiPTI_String && property->mDataLength > sizeof(uint32_t) + 1;
    return is_text ? property->mData + sizeof(uint32_t) : NULL;
}

static int get_integer(const struct aiMaterial *source, const char *key, unsigned kind, unsigned index)
{
    const struct aiMaterialProperty *property = find_property(source, key, kind, index);
    int32_t value = 0;
    if (property && property->mDataLength == 1)
        return property->mData[0] != 0;
    if (property && property->mDataLength == sizeof value)
        memcpy(&value, property->mData, sizeof value);
    return value;
}

/* Leaves `values` as they are if the material has none. */
static bool read_floats(float *values, size_t count, const struct aiMaterial *source, const char *key, unsigned kind,
                        unsigned index)
{
    const struct aiMaterialProperty *property = find_property(source, key, kind, index);
    if (!property || property->mType != aiPTI_Float || property->mDataLength < sizeof(float) * count)
        return false;
    memcpy(values, property->mData, sizeof(float) * count);
    return true;
}

/* It puts roughness under shininess and metal under reflection, and gives a texture's size where others give its
 * tiling. */
static bool is_fbx_from_blender(const GessoAssimpScene *work)
{
    const struct aiMetadata *data = work->scene->mMetaData;
    for (unsigned i = 0; data && i < data->mNumProperties; i++) {
        if (g_str_equal(data->mKeys[i].data, "SourceAsset_Generator") && data->mValues[i].mType == AI_AISTRING)
            return g_str_has_prefix(((const struct aiString *)data->mValues[i].mData)->data, "Blender (stable FBX");
    }
    return false;
}

static const char *get_file_name(const char *path)
{
    const char *name = path;
    for (const char *c = path; *c; c++) {
        if (*c == '/' || *c == '\\')
            name = c + 1;
    }
    return name;
}

static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name)
{
    if (name[0] == '*') {
        const unsigned long index = strtoul(name + 1, NULL, 10);
        return index < scene->mNumTextures ? scene->mTextures[index] : NULL;
    }
    const struct aiTexture *namesake = NULL;
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const char *own = scene->mTextures[i]->mFilename.data;
        if (g_str_equal(own, name))
            return scene->mTextures[i];
        if (g_str_equal(get_file_name(own), get_file_name(name)))
            namesake = scene->mTextures[i];
    }
    return namesake;
}

static int add_image(GessoAssimpScene *work, const char *name)
{
    const struct aiTexture *texture = find_embedded(work->scene, name);
    const bool is_file = texture && texture->mHeight == 0 && texture->mWidth > 0;
    g_autofree char *shown = name[0] == '*' ? g_strconcat("Image ", name + 1, NULL) : NULL;
    if (!shown && work->is_gltf)
        shown = g_uri_unescape_string(name, NULL);
    const int index = gesso_model_add_image(work->model, shown ? shown : name);
    GessoModelImage *image = gesso_model_get_image(work->model, index);
    if (is_file && !image->embedded)
        image->embedded = g_bytes_new(texture->pcData, texture->mWidth);
    return index;
}

static GessoMapAddress convert_address(int mode)
{
    if (mode == aiTextureMapMode_Mirror)
        return GESSO_MAP_MIRROR;
    return mode == aiTextureMapMode_Wrap ? GESSO_MAP_WRAP : GESSO_MAP_CLAMP;
}

/* Assimp's V runs upwards. Its importers disagree about the angle, so that is left out. */
static void read_transform(GessoAssimpScene *work, const struct aiMaterial *source, enum aiTextureType kind,
                           float out[6])
{
    struct aiUVTransform given = {0};
    if (!read_floats((float *)&given, sizeof given / sizeof(float), source, AI_MATKEY_UVTRANSFORM(kind, 0)))
        return;
    if (given.mRotation != 0) {
        gesso_diagnostics_warning(work->problems, GESSO_IN_FILE(work->path),
                                  "a texture of this model is turned by its material, which is left out; turn the UVs");
    } else if (given.mScaling.x != 0 && given.mScaling.y != 0) {
        if (is_fbx_from_blender(work))
            given.mScaling = (struct aiVector2D){1 / given.mScaling.x, 1 / given.mScaling.y};
        out[0] = given.mScaling.x;
        out[2] = given.mTranslation.x;
        out[4] = given.mScaling.y;
        out[5] = 1 - given.mScaling.y - given.mTranslation.y;
    }
}

static void read_map(GessoAssimpScene *work, const struct aiMaterial *source, enum aiTextureType kind,
                     GessoModelMap *map)
{
    const char *name = get_text(source, AI_MATKEY_TEXTURE(kind, 0));
    if (!name || map->image >= 0)
        return;
    map->image = add_image(work, name);
    map->uv_set = get_integer(source, AI_MATKEY_UVWSRC(kind, 0)) == 1;
    map->address[0] = convert_address(get_integer(source, AI_MATKEY_MAPPINGMODE_U(kind, 0)));
    map->address[1] = convert_address(get_integer(source, AI_MATKEY_MAPPINGMODE_V(kind, 0)));
    read_transform(work, source, kind, map->transform);
}

static void read_maps(GessoAssimpScene *work, const struct aiMaterial *source, GessoModelMaterial *material)
{
    static const struct {
        enum aiTextureType from;
        GessoMapKind to;
    } kinds[] = {
        {aiTextureType_BASE_COLOR, GESSO_MAP_COLOUR},       {aiTextureType_DIFFUSE, GESSO_MAP_COLOUR},
        {aiTextureType_NORMALS, GESSO_MAP_NORMAL},          {aiTextureType_NORMAL_CAMERA, GESSO_MAP_NORMAL},
        {aiTextureType_EMISSION_COLOR, GESSO_MAP_EMISSIVE}, {aiTextureType_EMISSIVE, GESSO_MAP_EMISSIVE},
        {aiTextureType_LIGHTMAP, GESSO_MAP_OCCLUSION},      {aiTextureType_AMBIENT_OCCLUSION, GESSO_MAP_OCCLUSION},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        read_map(work, source, kinds[i].from, &material->maps[kinds[i].to]);
    if (work->is_gltf)
        return;
    read_map(work, source, aiTextureType_HEIGHT, &material->maps[GESSO_MAP_NORMAL]);
    read_map(work, source, aiTextureType_OPACITY, &material->maps[GESSO_MAP_OPACITY]);
    read_map(work, source, aiTextureType_METALNESS, &material->maps[GESSO_MAP_METAL]);
    read_map(work, source, aiTextureType_DIFFUSE_ROUGHNESS, &material->maps[GESSO_MAP_ROUGHNESS]);
    const char *shininess = get_text(source, AI_MATKEY_TEXTURE(aiTextureType_SHININESS, 0));
    const bool is_roughness = shininess && (is_fbx_from_blender(work) || gesso_map_is_named_for_roughness(shininess));
    if (is_roughness)
        read_map(work, source, aiTextureType_SHININESS, &material->maps[GESSO_MAP_ROUGHNESS]);
    if ((shininess && !is_roughness) || get_text(source, AI_MATKEY_TEXTURE(aiTextureType_SPECULAR, 0)))
        gesso_model_warn_of_gloss_map(material->name, work->path, work->problems);
}

static float find_roughness(const struct aiMaterial *source)
{
    float roughness = 1;
    float shininess = 0;
    float specular[3] = {0};
    if (read_floats(&roughness, 1, source, AI_MATKEY_ROUGHNESS_FACTOR))
        return roughness;
    read_floats(specular, 3, source, AI_MATKEY_COLOR_SPECULAR);
    read_floats(&shininess, 1, source, AI_MATKEY_SHININESS);
    return specular[0] + specular[1] + specular[2] > 0 ? gesso_roughness_from_shininess(shininess) : 1;
}

/* A map stands in for its colour and does not tint it: exporters write black or grey beside one. */
static void read_phong(GessoAssimpScene *work, const struct aiMaterial *source, GessoModelMaterial *material)
{
    const int image = material->maps[GESSO_MAP_COLOUR].image;
    if (image < 0 && !read_floats(material->colour, 3, source, AI_MATKEY_BASE_COLOR))
        read_floats(material->colour, 3, source, AI_MATKEY_COLOR_DIFFUSE);
    for (int i = 0; material->maps[GESSO_MAP_EMISSIVE].image >= 0 && i < 3; i++)
        material->emissive[i] = 1;
    float opacity = 1;
    read_floats(&opacity, 1, source, AI_MATKEY_OPACITY);
    material->colour[3] = opacity > 0 ? opacity : 1; /* Exporters disagree on which end is clear. */
    if (material->colour[3] < 1 || material->maps[GESSO_MAP_OPACITY].image >= 0)
        material->alpha_mode = GESSO_ALPHA_BLEND;
    if (is_fbx_from_blender(work)) {
        read_floats(&material->metallic, 1, source, AI_MATKEY_REFLECTIVITY);
        read_floats(&material->normal_scale, 1, source, AI_MATKEY_BUMPSCALING);
    }
    gesso_material_follow_maps(material);
}

static void read_gltf(GessoAssimpScene *work, const struct aiMaterial *source, GessoModelMaterial *material)
{
    read_floats(material->colour, 4, source, AI_MATKEY_BASE_COLOR);
    read_map(work, source, aiTextureType_UNKNOWN, &material->maps[GESSO_MAP_METAL_ROUGH]);
    read_floats(&material->normal_scale, 1, source, AI_MATKEY_GLTF_TEXTURE_SCALE(aiTextureType_NORMALS, 0));
    read_floats(&material->alpha_cutoff, 1, source, AI_MATKEY_GLTF_ALPHACUTOFF);
    material->alpha_mode = gesso_alpha_mode_from_gltf(get_text(source, AI_MATKEY_GLTF_ALPHAMODE));
    material->is_unlit = get_integer(source, AI_MATKEY_SHADING_MODEL) == aiShadingMode_Unlit;
}

int gesso_assimp_add_material(GessoAssimpScene *work, const struct aiMaterial *source)
{
    const char *name = get_text(source, AI_MATKEY_NAME);
    if (g_strcmp0(name, AI_DEFAULT_MATERIAL_NAME) == 0 || g_strcmp0(name, "%%%DEFAULT") == 0)
        return -1;
    GessoModelMaterial material = gesso_model_material_get_plain();
    material.name = g_strdup(name);
    read_maps(work, source, &material);
    read_floats(material.emissive, 3, source, AI_MATKEY_COLOR_EMISSIVE);
    read_floats(&material.metallic, 1, source, AI_MATKEY_METALLIC_FACTOR);
    material.roughness = find_roughness(source);
    material.is_two_sided = get_integer(source, AI_MATKEY_TWOSIDED);
    if (work->is_gltf)
        read_gltf(work, source, &material);
    else
        read_phong(work, source, &material);
    g_array_append_val(work->model->materials, material);
    return (int)work->model->materials->len - 1;
}
