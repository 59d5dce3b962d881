model_actor_needs = [material_session]
model_actor_library = static_library('gesso-model-actor',
  files(
    'actions.c',
    'actor-session.c',
    'clip-files.c',
    'costume.c',
    'edits.c',
    'material-chooser.c',
    'material-view.c',
    'own-material.c',
    'panel.c',
    'settings-sheet.c',
    'settings-view.c',
  ),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: model_actor_needs)
model_actor = declare_dependency(link_with: model_actor_library, dependencies: model_actor_needs)
