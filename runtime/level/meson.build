level_needs = [formats, xml, dependency('cglm', include_type: 'system')]
level_library = static_library('gesso-level',
  files(
    'entity-read.c',
    'entity.c',
    'findings.c',
    'geometry/box-tree.c',
    'geometry/moulds.c',
    'geometry/queries.c',
    'geometry/solids.c',
    'geometry/transforms.c',
    'level.c',
    'links.c',
    'loader.c',
    'overrides.c',
    'placing.c',
    'types.c',
    'types/art.c',
    'types/common.c',
    'types/declared.c',
    'types/gameplay.c',
    'types/navigation.c',
    'types/project.c',
    'volume.c',
  ),
  c_args: strict + ['-ffp-contract=off'], # So that a run is the same on every processor.
  implicit_include_directories: false,
  dependencies: level_needs)
level = declare_dependency(link_with: level_library, dependencies: level_needs)
