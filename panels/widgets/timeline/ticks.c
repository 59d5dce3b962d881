#include "panels/widgets/timeline/ticks.h"

#include <math.h>

GessoTicks gesso_ticks_choose(double length, double width, double label_width)
{
    const double least = length * label_width / MAX(width, 1);
    const double power = pow(10, floor(log10(least)));
    const int leading = least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10;
    const int labelled = leading == 2 ? 4 : 5;
    return (GessoTicks){leading * power / labelled, labelled};
}
