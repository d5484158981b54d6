/* The search's constants. */
#pragma once
#define K(n) (target->params->tune[n])
#define MATCH_BITS K(0)
#define REPEAT_BITS K(1)
#define ONWARD_BITS K(2)
#define FORWARD_BITS K(3)
#define MEAN_WEIGHT K(4)
#define FAR_LENDERS ((int)K(5))
#define NEAR_ROWS ((int)K(6))
#define NEAR_STRIPS ((int)K(7))
#define CLIP_SHARE K(8)
#define FINE_STEP_BITS K(9)
#define CALM_FLOOR K(10)
#define CALM_SHARE K(11)
#define PRICE_MEMORY K(12)
#define PEAK_WEIGHT K(13)
#define BATCH ((int)K(14))
#define LISTED 12
