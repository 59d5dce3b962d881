/* `gesso-cli worker`: answers the editor's requests on standard input and output until they close. */
#pragma once

int gesso_serve(void);
