#include "editor/cli/sources/level-texts.h"

#include "editor/cli/sources/level-supplies.h"
#include "runtime/scenery/texts.h"

void gesso_cli_check_texts(const GessoRun *run, const GessoLevel *level, GessoFindings *findings)
{
    if (!gesso_level_list(level, GESSO_ENTITY_TEXT)[0])
        return;
    g_autoptr(GessoLevelSupplies) supplies = gesso_level_supplies_new(run, NULL);
    GessoLevelTexts *texts = gesso_level_texts_new(gesso_level_supplies_get_supplier(supplies));
    gesso_level_texts_check(texts, level, findings);
    gesso_level_texts_free(texts);
}
