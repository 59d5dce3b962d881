windowless_tests += {
  'play': {'sources': files('actors.c', 'bodies.c', 'capsule.c', 'floating.c', 'grounds.c', 'levels.c', 'main.c', 'scripts.c', 'splashes.c'), 'needs': [play, xml]},
}
