windowless_tests += {
  'stock-files': {'sources': files('test-stock-files.c'), 'needs': [compiler, materials, xml]},
  'stock-shading': {'sources': files('test-stock-shading.c'), 'needs': [compiler, gl_context, runtime]},
}
