/* The effect or material that a command works on. An effect counts as a material that changes nothing. */
#pragma once

#include "editor/cli/command.h"
#include "materials/compiler/compiler.h"
#include "materials/editing/material-edits.h"

typedef enum { GESSO_SOURCE_NONE, GESSO_SOURCE_EFFECT, GESSO_SOURCE_MATERIAL, GESSO_SOURCE_PROJECT } GessoSourceKind;

/* By its content. None, with an error, if it cannot be read or is something else. */
GessoSourceKind gesso_source_find_kind(const char *path, GessoDiagnostics *problems);

typedef struct {
    char *path;
    GessoSourceKind kind;
    GessoPropertyDocument *document; /* With the assignments made, and not saved. */
    GessoRecipe *recipe;
    GessoMaterial *material;
} GessoSubject;

/* Compiles the run's first operand with its -D and -I, and makes `assignments` (NAME=VALUE; may be NULL).
 * NULL with an error if there is nothing to draw or an assignment fails. A bad stored value is an error too, but
 * leaves a subject. */
GessoSubject *gesso_subject_load(const GessoRun *run, char **assignments, GessoVertexFormat format);
void gesso_subject_free(GessoSubject *subject);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoSubject, gesso_subject_free)

/* A missing texture is a warning, and one that cannot be read an error. */
void gesso_subject_load_textures(GessoSubject *subject, GessoDiagnostics *problems);

/* NULL `name` changes nothing. False with an error that lists the techniques. */
bool gesso_subject_choose_technique(GessoSubject *subject, const char *name, GessoDiagnostics *problems);

/* A compiler that shares the user's cache of compiled stages. */
GessoCompiler *gesso_cli_compiler_new(void);
GessoImage *gesso_cli_load_image(const char *path, GessoDiagnostics *problems); /* Under guard. */
