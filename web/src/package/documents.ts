// The larger module. It is a file of its own in the package, and is loaded when a call first needs it.

export { default } from "../../target/glue/documents/ninefold.wasm.gz";
