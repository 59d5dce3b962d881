windowless_tests += {
  'skin-and-layers': {'sources': files('test-skin-and-layers.c'), 'needs': [compiler, gl_context, runtime]},
  'stock-files': {'sources': files('test-stock-files.c'), 'needs': [compiler, materials, xml]},
  'stock-noise': {'sources': files('test-noise.c'), 'needs': [drawing]},
  'stock-surfaces': {'sources': files('test-surfaces.c'), 'needs': [drawing]},
  'stock-particles': {'sources': files('test-presets.c'), 'needs': [importer, particle_editing]},
  'stock-shading': {'sources': files('test-stock-shading.c'), 'needs': [compiler, gl_context, runtime]},
}
