windowless_tests += {
  'particle-modules': {
    'sources': files('collisions.c', 'every-module.c', 'locations.c', 'looks.c', 'motion.c', 'strips.c', 'trial.c'),
    'needs': [particles],
  },
}

test('particle-reference', python, args: [tap, files('test_reference.py')], suite: 'windowless', protocol: 'tap',
  env: test_environment, depends: [stock_data, gesso_cli], timeout: 600)
