windowless_tests += {
  'texture-viewer': {
    'sources': files('main.c', 'analysis.c', 'edits.c', 'picture.c'),
    'needs': [texture_tool],
  },
}
