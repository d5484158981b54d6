/* The sources that the digests are made from. */
#pragma once

/* Writes them all into the folder. */
void golden_write_pictures(const char *folder);
