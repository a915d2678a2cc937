import { AxiosError } from 'axios';

console.log(new Error('own') instanceof AxiosError);
