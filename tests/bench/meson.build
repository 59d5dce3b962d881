alias_target('benchmarks',
  executable('bench-editor', 'editor.c', 'edits.c', dependencies: app, build_by_default: false),
  executable('bench-toolchain', 'toolchain.c', 'edits.c', dependencies: [compiler, runtime, gl_context],
    build_by_default: false))
