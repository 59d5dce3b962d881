windowless_tests += {
  'play': {'sources': files('actors.c', 'bodies.c', 'capsule.c', 'levels.c', 'main.c', 'scripts.c'), 'needs': [play, xml]},
}
