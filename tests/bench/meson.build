particle_limit = []
if host_machine.cpu_family() == 'x86_64'
  particle_limit = static_library('particle-limit', 'particle-limit.c', dependencies: base,
    c_args: ['-mavx2', '-mfma', '-ffp-contract=fast'], override_options: ['optimization=3'], build_by_default: false)
endif

alias_target('benchmarks',
  executable('bench-assets', 'assets.c', dependencies: assets_panel, build_by_default: false),
  executable('bench-brushes', 'brushes.c', dependencies: [level_editing, terrain_editing], build_by_default: false),
  executable('bench-charter', 'charter.c', dependencies: app, build_by_default: false),
  executable('bench-editor', 'editor.c', 'edits.c', dependencies: app, build_by_default: false),
  executable('bench-effects', 'effects.c', dependencies: cli, build_by_default: false),
  executable('bench-lights', 'lights.c', dependencies: cli, build_by_default: false),
  executable('bench-lands', 'lands.c', dependencies: cli, build_by_default: false),
  executable('bench-navigation', 'navigation.c', dependencies: [navigation, recast_peer], build_by_default: false),
  executable('bench-ocean', 'ocean.c', dependencies: cli, build_by_default: false),
  executable('bench-particles', 'particles.c', dependencies: particles, link_with: particle_limit,
    build_by_default: false),
  executable('bench-post-effects', 'post-effects.c', dependencies: cli, build_by_default: false),
  executable('bench-scenery', 'scenery.c', dependencies: cli, build_by_default: false),
  executable('bench-sky', 'sky.c', dependencies: cli, build_by_default: false),
  executable('bench-text', 'text.c', build_by_default: false,
    dependencies: [embedding, gl_context, dependency('pangocairo', include_type: 'system')]),
  executable('bench-texture', 'texture.c', dependencies: app, build_by_default: false),
  executable('bench-world', 'world.c', dependencies: embedding, build_by_default: false),
  executable('bench-toolchain', 'toolchain.c', 'edits.c', dependencies: [compiler, runtime, gl_context],
    build_by_default: false))
