# The programs are defined here so that they land in one folder of the build tree, as they do when installed.
