windowless_tests += {
}
