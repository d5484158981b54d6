// Sorts and filters the table. Names are only ever read as text, and nothing is written as markup.
'use strict';
const byId = (id) => document.getElementById(id);
const body = byId('table').tBodies[0];
const rows = [...body.rows];
const fold = (text) => text.normalize().toLowerCase();
const names = rows.map((row) => `/${fold(row.querySelector('bdi').textContent)}`);

function filter() {
    const sought = fold(byId('sought').value);
    const target = byId('target').value;
    const classes = [...byId('filters').querySelectorAll('input:checked')].map((box) => box.value);
    // As in a preset, a leading slash counts from the top of the library.
    const matches = (name) => (sought.startsWith('/') ? name.startsWith(sought) : name.includes(sought));
    rows.forEach((row, index) => {
        row.hidden = !matches(names[index]) || (target !== '' && row.dataset.target !== target) ||
            !classes.every((name) => row.classList.contains(name));
    });
    byId('count').value = `${rows.filter((row) => !row.hidden).length} / ${rows.length}`;
}

function sort(heading) {
    const sign = heading.ariaSort === 'ascending' ? -1 : 1;
    const keyed = rows.map((row) => ({ row, key: Number(row.cells[heading.cellIndex].dataset.key) }));
    for (const other of heading.parentElement.cells) other.ariaSort = null;
    heading.ariaSort = sign > 0 ? 'ascending' : 'descending';
    body.replaceChildren();
    for (const { row } of keyed.sort((a, b) => sign * (a.key - b.key))) body.append(row);
}

byId('filters').addEventListener('input', filter);
byId('filters').addEventListener('submit', (event) => event.preventDefault());
for (const button of byId('table').querySelectorAll('th button'))
    button.addEventListener('click', () => sort(button.parentElement));
for (const link of document.querySelectorAll('a[data-folder]')) {
    link.addEventListener('click', () => {
        byId('sought').value = `/${link.dataset.folder}`;
        byId('target').value = link.dataset.target;
        filter();
    });
}
filter();
