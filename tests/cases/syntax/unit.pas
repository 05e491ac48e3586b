unit board;
interface
implementation
end.
