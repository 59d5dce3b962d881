freetype_peer = dependency('freetype2', include_type: 'system')
windowless_tests += {
  'text': {'sources': files('fonts.c'), 'needs': [support, text, level, freetype_peer]},
}
