compiler_needs = [syntax, dependency('spirv-cross-c-shared', include_type: 'system'), cc.find_library('shaderc_combined'), dependency('spirv'), cc.find_library('stdc++')]
compiler_library = static_library('gesso-compiler',
  files(

  ),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: compiler_needs)
compiler = declare_dependency(link_with: compiler_library, dependencies: compiler_needs)
