stage_geometry_sources = files(
  'geometry/chart.c',
  'geometry/figures.c',
  'geometry/gizmo.c',
  'geometry/grasp.c',
  'geometry/knobs.c',
  'geometry/landing.c',
  'geometry/picking.c',
  'geometry/recipe.c',
  'geometry/rig.c',
)
stage_geometry_needs = [viewport, level_editing]
stage_geometry_library = static_library('gesso-stage-geometry', stage_geometry_sources,
  c_args: strict,
  implicit_include_directories: false,
  dependencies: stage_geometry_needs)
stage_geometry = declare_dependency(link_with: stage_geometry_library, dependencies: stage_geometry_needs)

stage_sources = files(
  'actions.c',
  'chart-painting.c',
  'drawing.c',
  'easel.c',
  'gifts.c',
  'grid.c',
  'handles.c',
  'handling.c',
  'input.c',
  'keys.c',
  'loading.c',
  'nudging.c',
  'opening.c',
    'painting.c',
  'pane.c',
  'placing.c',
  'selecting.c',
  'stage.c',
  'steering.c',
  'toolbar.c',
  'veils.c',
  'wiring.c',
  'wrapping-bar.c',
)
