play_needs = [navigation, physics, dependency('lua5.4', include_type: 'system')]
play_library = static_library('gesso-play',
  files(
    'actors.c',
    'fades.c',
    'following.c',
    'moment.c',
    'play.c',
    'regions.c',
    'spawners.c',
    'troops.c',
    'scripts/check.c',
    'scripts/interface.c',
    'scripts/library.c',
    'scripts/matcher.c',
    'scripts/ordering.c',
    'scripts/patterns.c',
    'scripts/sandbox.c',
    'scripts/script.c',
  ),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: play_needs)
play = declare_dependency(link_with: play_library, dependencies: play_needs)
