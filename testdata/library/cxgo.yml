package: kit
out: kit
files: [{name: kit.c}]
api:
  headers: [kit.h]
  instance: true
  declarations:
    - {name: kit_list, rename: Shelf}
    - {name: kit_list_new, rename: NewShelf}
    - {name: kit_list_title, method: false}
    - {name: kit_say, export: false}
    - {name: kit_double, parts: [{name: number, type: pointer}]}
    - {name: kit_require, parts: [{name: condition, type: bool}]}
    - {name: kit_sum, parts: [{name: numbers, length: none}]}
    - {name: kit_upcase, parts: [{name: text, type: string}]}
  errors:
    - {functions: [kit_list_find], ok: [0..KIT_EMPTY], message: kit_describe}
    - {functions: ["kit_div*"], from: remainder}
