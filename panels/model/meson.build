subdir('actor')

model_tool_needs = [widgets, material_session, model_actor]
model_tool_library = static_library('gesso-model-tool',
  files(
    'commands.c',
    'files.c',
    'model-page.c',
    'tool.c',
    'toolbar.c',
    'lists/chunks.c',
    'lists/images.c',
    'lists/nodes.c',
    'lists/table.c',
    'loading/effect-shelf.c',
    'loading/lookahead.c',
    'loading/model-images.c',
    'session/choice.c',
    'session/look.c',
    'session/playback.c',
    'session/subject.c',
    'stage/clip-bar.c',
    'stage/composer.c',
    'stage/input.c',
    'stage/joints.c',
    'stage/picking.c',
    'stage/review-card.c',
    'stage/sharpness.c',
    'stage/stage.c',
  ),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: model_tool_needs)
model_tool = declare_dependency(link_with: model_tool_library, dependencies: model_tool_needs)
