/* A plugin for qemu 7.2 that logs how many instructions ran under each function named ms_*: its own, and
 * those of whatever else it called. Kernels are such functions. The counts suit one working thread. */
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Debian does not package qemu-plugin.h. */
size_t qemu_plugin_tb_n_insns(const void *block);
void *qemu_plugin_tb_get_insn(const void *block, size_t index);
const char *qemu_plugin_insn_symbol(const void *instruction);
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*callback)(uint64_t, void *));
void qemu_plugin_register_vcpu_tb_exec_cb(void *block, void (*callback)(unsigned, void *), int flags,
                                          void *data);
void qemu_plugin_register_atexit_cb(uint64_t id, void (*callback)(uint64_t, void *), void *data);
void qemu_plugin_outs(const char *text);
int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv);

int qemu_plugin_version = 1;

typedef struct Block {
    const char *function; /* NULL unless it is one of ours */
    uint64_t length, executed;
    struct Block *next;
} Block;

static Block *blocks; /* qemu translates under a lock */
static _Thread_local Block *current;

static void count(unsigned processor, void *data)
{
    Block *block = data;
    if (block->function)
        current = block;
    if (current)
        current->executed += block->length;
}

static void watch(uint64_t id, void *translated)
{
    const char *symbol = qemu_plugin_insn_symbol(qemu_plugin_tb_get_insn(translated, 0));
    Block *block = malloc(sizeof *block);
    *block = (Block){symbol && strncmp(symbol, "ms_", 3) == 0 ? symbol : NULL,
                     qemu_plugin_tb_n_insns(translated), 0, blocks};
    blocks = block;
    qemu_plugin_register_vcpu_tb_exec_cb(translated, count, 0, block);
}

static void report(uint64_t id, void *data)
{
    for (const Block *block = blocks; block; block = block->next) {
        char line[200];
        if (block->executed && snprintf(line, sizeof line, "%s %llu\n", block->function,
                                        (unsigned long long)block->executed) > 0)
            qemu_plugin_outs(line);
    }
}

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv)
{
    qemu_plugin_register_vcpu_tb_trans_cb(id, watch);
    qemu_plugin_register_atexit_cb(id, report, NULL);
    return 0;
}
