subdir('modules')

windowless_tests += {
  'particle-edits': {'sources': files('edits.c'), 'needs': [particle_editing]},
  'particle-rehearsal': {'sources': files('test-rehearsal.c'), 'needs': [particles]},
}

running_needs = [support, particles]
running = declare_dependency(
  link_with: static_library('gesso-test-running', 'running.c', dependencies: running_needs),
  dependencies: running_needs)

windowless_tests += {
  'particle-formulas': {'sources': files('formulas.c'), 'needs': [running]},
  'particle-wide': {'sources': files('wide.c'), 'needs': [running]},
  'particle-faults': {'sources': files('faults.c'), 'needs': [running]},
  'particle-journeys': {'sources': files('journeys.c'), 'needs': [running]},
  'particle-determinism': {'sources': files('determinism.c'), 'needs': [running]},
}
