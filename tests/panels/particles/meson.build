widget_tests += {
}

windowless_tests += {
  'particle-player': {'sources': files('test-player.c'), 'needs': [particle_tool]},
  'particle-transport': {'sources': files('test-transport.c'), 'needs': [particle_tool]},
}
