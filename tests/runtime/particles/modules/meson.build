windowless_tests += {
  'particle-modules': {
    'sources': files('collisions.c', 'every-module.c', 'locations.c', 'looks.c', 'motion.c', 'strips.c', 'trial.c'),
    'needs': [particles],
  },
}
