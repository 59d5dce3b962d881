physics_needs = [level, dependency('ode', include_type: 'system')]
physics_library = static_library('gesso-physics',
  files('body.c', 'buoyancy.c', 'burial.c', 'capsule.c', 'contacts.c', 'convex.c', 'following.c', 'immersion.c', 'loads.c', 'moves.c', 'obstacles.c', 'physics.c'),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: physics_needs)
physics = declare_dependency(link_with: physics_library, dependencies: physics_needs)
