/* Any bytes as a batch's record and, since its checksums stop most of them, as one entry's figures. */
#include "core/batch/record.h"
#include "core/report/report.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/files.h"

static void read_figures(const char *text)
{
    g_autoptr(MsItemStatus) status = ms_item_status_parse(text);
    if (!status)
        return;
    ms_totals_add(&(MsTotals){0}, status);
    for (MsCellKind kind = 0; kind <= MS_CELL_FILE; kind++) {
        g_autofree char *cell = kind == MS_CELL_FILE
                                    ? ms_report_notes(status, MS_FOR_INFORMATION, (MsWaysOut){0})
                                    : ms_report_cell(&(MsReportRow){NULL, status}, kind);
        g_assert_true(g_utf8_validate(cell, -1, NULL) && !strchr(cell, '\n'));
    }
}

void fuzz_read(GBytes *input)
{
    gsize size = g_bytes_get_size(input);
    g_autofree char *text = g_malloc0(size + 1);
    if (size == 0)
        return;
    memcpy(text, g_bytes_get_data(input, NULL), size);
    read_figures(text);

    g_autoptr(MsRecord) record = ms_record_new("");
    ms_record_read(record, input, TRUE);
    g_auto(MsEntry) entry = {0};
    if (ms_record_find(record, "a.dds", (MsFingerprint){5}, &entry))
        read_figures(entry.figures);
}

void fuzz_make_seeds(void)
{
    g_autoptr(MsItemStatus) status = ms_item_status_new(MS_ITEM_WRITTEN);
    status->shape = (MsShape){ms_format_find("bc7"), 64, 32, 7, 1, 1, 1};
    ms_tell(status->notices, MS_NOTICE_REMARK, "a “notice”\twith\\escapes");
    g_autofree char *figures = ms_item_status_text(status), *folder = test_folder();
    g_autoptr(MsRecord) record = ms_record_new(folder);
    for (guint64 digest = 1; digest <= 6; digest++)
        ms_record_add(record, "a.dds", &(MsEntry){{digest, digest % 2}, {1, 2}, 3, figures, "../a.png"},
                      NULL);
    fuzz_add_seed(test_read(folder, MS_RECORD_NAME));
    fuzz_add_seed(g_bytes_new(figures, strlen(figures)));
}
