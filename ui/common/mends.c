#include "ui/common/mends.h"

#include "core/base/error.h"

const MsMend ms_mends[] = {
    {MS_NOTICE_PARTIAL_BLOCKS, N_("Resize"), N_("Scale it to a multiple of 4, so that UVs stay as they are"),
     "resize", "multiple-of-4", TRUE},
    {MS_NOTICE_PARTIAL_BLOCKS, N_("Pad"),
     N_("Repeat its edge up to a multiple of 4, so that texels stay as they are"), "pad", "multiple-of-4"},
    {MS_NOTICE_STRAIGHTENED, N_("Premultiply"), N_("Multiply colour by alpha again"), "premultiply", "true"},
    {MS_NOTICE_LEGACY_HEADER, N_("Use DX10"), N_("Write the DDS header that can say sRGB"), "dx10", "true"},
    {0},
};

gboolean ms_mend_applies(const MsMend *mend, const GArray *notices)
{
    for (guint i = 0; i < notices->len; i++)
        if (g_array_index(notices, MsNotice, i).kind == mend->kind)
            return TRUE;
    return FALSE;
}
