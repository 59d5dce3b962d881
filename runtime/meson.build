subdir('particles')
subdir('particles/editing')
subdir('terrain')
subdir('terrain/editing')
subdir('level')
subdir('level/editing')
subdir('navigation')
subdir('physics')
subdir('play')
subdir('text')

epoxy = dependency('epoxy', include_type: 'system')

embed_effect = executable('embed-effect', meson.project_source_root() / 'tools/embed-effect.c',
  c_args: strict,
  implicit_include_directories: false,
  dependencies: compiler)
deferred_effect = custom_target('deferred-effect',
  input: 'render/effects/deferred.fx',
  depend_files: files(
    '../data/effects/gesso.fxh',
    '../data/effects/level/ambient.fxh',
    '../data/effects/level/lamps.fxh',
    '../data/effects/level/light.fxh',
    '../data/effects/level/shadows.fxh',
  ),
  output: 'deferred-effect.c',
  command: [embed_effect, '@INPUT@', 'gesso_deferred_effect', '@OUTPUT@'])
haze_effect = custom_target('haze-effect',
  input: 'render/effects/haze.fx',
  depend_files: files(
    '../data/effects/gesso.fxh',
    '../data/effects/level/atmosphere.fxh',
    '../data/effects/level/light.fxh',
    '../data/effects/model/states.fxh',
  ),
  output: 'haze-effect.c',
  command: [embed_effect, '@INPUT@', 'gesso_haze_effect', '@OUTPUT@'])
occlusion_effect = custom_target('occlusion-effect',
  input: 'render/effects/occlusion.fx',
  output: 'occlusion-effect.c',
  command: [embed_effect, '@INPUT@', 'gesso_occlusion_effect', '@OUTPUT@'])
screen_effect = custom_target('screen-effect',
  input: 'render/effects/screen.fx',
  depend_files: files(
    '../data/effects/lib/tone-maps.fxh',
    '../data/effects/particles/lights.fxh',
    'render/effects/backdrop.fxh',
    'render/effects/bloom.fxh',
    'render/effects/colour.fxh',
    'render/effects/curves.fxh',
    'render/effects/ground.fxh',
    'render/effects/host.fxh',
    'render/effects/overdraw.fxh',
    'render/effects/post.fxh',
    'render/effects/resolve.fxh',
  ),
  output: 'screen-effect.c',
  command: [embed_effect, '@INPUT@', 'gesso_screen_effect', '@OUTPUT@'])
refraction_effect = custom_target('refraction-effect',
  input: 'render/effects/refraction.fx',
  output: 'refraction-effect.c',
  command: [embed_effect, '@INPUT@', 'gesso_refraction_effect', '@OUTPUT@'])
motion_effect = custom_target('motion-effect',
  input: 'render/effects/motion.fx',
  output: 'motion-effect.c',
  command: [embed_effect, '@INPUT@', 'gesso_motion_effect', '@OUTPUT@'])
stack_effect = custom_target('stack-effect',
  input: 'render/effects/stack.fx',
  depend_files: files('../data/effects/lib/tone-maps.fxh', 'render/effects/colour.fxh', 'render/effects/curves.fxh'),
  output: 'stack-effect.c',
  command: [embed_effect, '@INPUT@', 'gesso_stack_effect', '@OUTPUT@'])

lettering_effect = custom_target('lettering-effect',
  input: 'render/effects/lettering.fx',
  output: 'lettering-effect.c',
  command: [embed_effect, '@INPUT@', 'gesso_lettering_effect', '@OUTPUT@'])

runtime_needs = [cache, level, materials, particles, terrain, text, epoxy, dependency('cglm', include_type: 'system')]
runtime_library = static_library('gesso-runtime',
  files(
    'animation/bone-match.c',
    'animation/deform.c',
    'animation/keys.c',
    'animation/posture.c',
    'animation/retarget.c',
    'gpu/device.c',
    'gpu/host-frame.c',
    'gpu/host-state.c',
    'gpu/lru.c',
    'gpu/made-targets.c',
    'gpu/meshes.c',
    'gpu/pipeline.c',
    'gpu/programs.c',
    'gpu/records.c',
    'gpu/sheets.c',
    'gpu/statistics.c',
    'gpu/tally.c',
    'gpu/target.c',
    'gpu/texture-formats.c',
    'gpu/textures.c',
    'models/actor.c',
    'models/data-views.c',
    'models/figure.c',
    'models/layout.c',
    'models/parts.c',
    'models/pieces.c',
    'models/repertoire.c',
    'models/shadow.c',
    'models/skeleton.c',
    'models/staging.c',
    'models/stock-materials.c',
    'models/surfaces.c',
    'models/views.c',
    'render/ambient.c',
    'render/atmosphere/air.c',
    'render/atmosphere/almanac.c',
    'render/atmosphere/atmosphere.c',
    'render/atmosphere/cloud-map.c',
    'render/atmosphere/haze.c',
    'render/atmosphere/offering.c',
    'render/atmosphere/surroundings.c',
    'render/batches.c',
    'render/bloom.c',
    'render/bones.c',
    'render/canvas.c',
    'render/cascades.c',
    'render/filters.c',
    'render/footprint.c',
    'render/framing.c',
    'render/ground.c',
    'render/hosting.c',
    'render/inspection.c',
    'render/instancing.c',
    'render/items.c',
    'render/land/estate.c',
    'render/land/lands.c',
    'render/land/page.c',
    'render/land/patches.c',
    'render/land/pool.c',
    'render/land/porter.c',
    'render/land/rings.c',
    'render/land/shade.c',
    'render/land/shading.c',
    'render/land/survey.c',
    'render/lettering/lettering.c',
    'render/lettering/painting.c',
    'render/lettering/records.c',
    'render/level-values.c',
    'render/light-rigs.c',
    'render/lighting/cells.c',
    'render/lighting/lamps.c',
    'render/lighting/ways.c',
    'render/occlusion/occlusion.c',
    'render/motion/motion-pass.c',
    'render/motion/motion.c',
    'render/motion/trail.c',
    'render/optics.c',
    'render/particle-states.c',
    'render/pass-view.c',
    'render/patterns.c',
    'render/picture.c',
    'render/placement.c',
    'render/plain-output.c',
    'render/post-scene.c',
    'render/post/offers.c',
    'render/post/running.c',
    'render/post/stack.c',
    'render/procedural.c',
    'render/quality.c',
    'render/missing-inputs.c',
    'render/queue.c',
    'render/readout-picture.c',
    'render/readout.c',
    'render/refraction/refraction.c',
    'render/renderer.c',
    'render/ripples/field.c',
    'render/ripples/ripples.c',
    'render/sample.c',
    'render/scene.c',
    'render/screen-effects.c',
    'render/script-plan.c',
    'render/script-run.c',
    'render/script-targets.c',
    'render/sea/grid.c',
    'render/sea/murk.c',
    'render/sea/offers.c',
    'render/sea/passes.c',
    'render/sea/sea.c',
    'render/shadow-maps.c',
    'render/shadows/casters.c',
    'render/shadows/lamp-shadows.c',
    'render/shown-target.c',
    'render/smoothing.c',
    'render/squint.c',
    'render/stand-ins.c',
    'render/supplies.c',
    'render/tap.c',
    'render/tone-maps.c',
    'render/view.c',
    'render/workspace.c',
  ),
  deferred_effect,
  haze_effect,
  refraction_effect,
  occlusion_effect,
  motion_effect,
  lettering_effect,
  screen_effect,
  stack_effect,
  c_args: strict,
  implicit_include_directories: false,
  dependencies: runtime_needs)
runtime = declare_dependency(link_with: runtime_library, dependencies: runtime_needs)

# For the tools. A game brings its own context, so libgesso goes without.
gl_context_needs = [core, epoxy, dependency('gmodule-no-export-2.0', include_type: 'system')]
gl_context_library = static_library('gesso-gl-context', 'gpu/context.c',
  c_args: strict,
  implicit_include_directories: false,
  dependencies: gl_context_needs)
gl_context = declare_dependency(link_with: gl_context_library, dependencies: gl_context_needs)

subdir('scenery')
subdir('library')
subdir('link')
subdir('world')

# The archives go in whole, so that a call to anything above them fails to link. Only GESSO_API is exported.
libgesso_link_args = ['-Wl,--exclude-libs,ALL']
if get_option('b_sanitize') == 'none'
  libgesso_link_args += '-Wl,--no-undefined'
endif
libgesso = shared_library('gesso',
  files(
    'link/link.c',
    'version.c',
  ) + world_sources,
  c_args: strict,
  gnu_symbol_visibility: 'hidden',
  implicit_include_directories: false,
  link_whole: [
    cache_library,
    core_library,
    formats_library,
    level_library,
    library_library,
    link_library,
    materials_library,
    navigation_library,
    pack_library,
    particles_library,
    physics_library,
    play_library,
    runtime_library,
    scenery_library,
    terrain_library,
    text_library,
    xml_library,
  ],
  link_args: cc.get_supported_link_arguments(libgesso_link_args),
  dependencies: [library, play, scenery],
  version: meson.project_version(),
  install: true)
install_subdir('include/gesso', install_dir: get_option('includedir'))

# Named by its flags, or Meson would ask a game for the headers of all that the library uses within.
import('pkgconfig').generate(
  name: 'gesso',
  description: 'Plays and draws what Gesso builds',
  libraries: ['-L${libdir}', '-lgesso'],
  requires: 'epoxy') # So that a small game needs no other loader of GL.

# All that a game gets.
embedding = declare_dependency(link_with: libgesso, include_directories: include_directories('include'))

subdir('project')
subdir('link/editing')
subdir('fit')
