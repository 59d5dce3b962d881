particle_stage = files('stage.c') + widget_driving
widget_tests += {
  'columns': {'sources': files('test-columns.c') + particle_stage, 'needs': [particle_tool]},
  'particle-properties': {'sources': files('test-particle-properties.c') + particle_stage, 'needs': [particle_tool]},
}

windowless_tests += {
  'particle-player': {'sources': files('test-player.c'), 'needs': [particle_tool]},
  'particle-transport': {'sources': files('test-transport.c'), 'needs': [particle_tool]},
}
windowless_tests += {'particle-guides': {'sources': files('test-guides.c'), 'needs': [particle_tool]}}
